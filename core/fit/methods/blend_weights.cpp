#include "core/fit/lattice_search.h"
#include "core/fit/recipe_edits.h"
#include "core/recipe/step_types.h"

#include <QJsonArray>

#include <numeric>

namespace calltune {
namespace {

/// A class needs this many present cells to get weights of its own.
constexpr std::size_t leastPresentForOwnWeights = 10;

/// Shares that sum to 1. Weights that are all 0 count as equal.
QJsonArray runShares(const SearchPoint& weights)
{
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    QJsonArray shares;
    for (const int weight : weights)
        shares << tidyNumber(sum > 0 ? weight / sum : 1 / double(weights.size()));
    return shares;
}

Recipe withWeights(const FitJob& job, const QJsonValue& weights)
{
    return withStep(job.recipe, blendStep, {{"weights", weights}});
}

/// A class moves from the overall weights halfway to the run that serves it best, if any serves it better. Going only
/// halfway is what keeps a class's few labels from deciding alone.
Recipe withWeightsByClass(const FitJob& job, const Training& training, const Metric& metric, const SearchPoint& overall)
{
    std::vector<SearchPoint> candidates(overall.size() + 1, overall);
    for (std::size_t run = 0; run < overall.size(); ++run)
        candidates[run + 1][run] += std::accumulate(overall.begin(), overall.end(), 0);

    // A metric of rows has no part that is one class's alone.
    const Metric& own = metric.tally != nullptr ? metric : logLossMetric;
    const Analysis analysis = training.analysis(std::numeric_limits<qint64>::max());
    const QStringList& classes = analysis.table().classes;
    std::vector<double> best(classes.size());
    QJsonObject weights;
    for (const SearchPoint& candidate : candidates) {
        const Pipeline pipeline(job.runs, withWeights(job, runShares(candidate)), training.task);
        const std::vector<Tally> tallies =
            Evaluation(pipeline.output(), analysis.sharedTruth(), analysis.threshold(), {&own}, training.task)
                .classTallies(own);
        for (int index = 0; index < classes.size(); ++index) {
            const bool mayDiffer = analysis.truth().classes()[index].present.size() >= leastPresentForOwnWeights;
            if (&candidate == &candidates.front() || (mayDiffer && own.gain(best[index], tallies[index].value()) > 0)) {
                best[index] = tallies[index].value();
                weights[classes[index]] = runShares(candidate);
            }
        }
    }
    return withWeights(job, weights);
}

FitResult fitBlend(const FitJob& job)
{
    const Analysis analysis = job.labelledAnalysis();
    const Metric& metric = metricForStep(job, analysis);
    const std::vector axes(job.runs.size(), SearchAxis{0, 16, 4, 8});
    const auto recipeAt = [&](const SearchPoint& point) { return withWeights(job, runShares(point)); };
    if (!job.request.byClass)
        return fitOnLattice(job, analysis, metric, "the blend's weights", axes, recipeAt);
    return crossValidate(job, analysis, metric, "the blend's weights by class", [&](const Training& training) {
        return withWeightsByClass(job, training, metric, searchLattice(axes, [&](const SearchPoint& point) {
                                      return training.merit(recipeAt(point));
                                  }));
    });
}

} // namespace

const FitMethod blendMethod{"blend",
                            "Blend weights",
                            "Finds each run's weight in the blend, overall or for each species.",
                            {FitMethod::NeedsLabels, FitMethod::NeedsSeveralRuns, FitMethod::CrossValidates},
                            fitBlend};

} // namespace calltune

#include "core/fit/lattice_search.h"
#include "core/fit/recipe_edits.h"
#include "core/recipe/step_types.h"

#include <QJsonArray>

#include <numeric>

namespace calltune {
namespace {

FitResult fitThreshold(const FitJob& job)
{
    const Analysis analysis = job.labelledAnalysis();

    const Metric& metric = job.metricOr(microF1Metric);
    if (!metric.is(Metric::UsesThreshold))
        throw Error(QString("The threshold cannot move %1. Choose a metric such as micro-f1.").arg(metric.name));
    double lowest = 0;
    for (const ScoreColumn& column : analysis.table().columns)
        lowest = std::max(lowest, analysis.table().sparse ? column.calibration.probability(analysis.table().floor) : 0);

    constexpr int perLogit = 16;
    return fitOnLattice(job, analysis, metric, "the threshold", {{-12 * perLogit, 12 * perLogit, perLogit / 2, 0}},
                        [&](const SearchPoint& point) {
                            const double tail = tidyNumber(probabilityOf(-std::abs(point[0]) / double(perLogit)));
                            Recipe recipe = job.recipe;
                            recipe.threshold = std::max(lowest, point[0] > 0 ? 1 - tail : tail);
                            return recipe;
                        });
}

/// A symmetric kernel in which the nearest neighbours weigh `strength` times the window itself, and each further one
/// `decay` times the last.
QJsonArray decayingKernel(double strength, double decay)
{
    constexpr std::size_t mostTaps = 13;
    constexpr double leastWeight = 0.04;
    std::vector<double> weights{1};
    for (double weight = strength; weight >= leastWeight && weights.size() < mostTaps; weight *= decay) {
        weights.insert(weights.begin(), weight);
        weights.push_back(weight);
    }
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    QJsonArray kernel;
    for (const double weight : weights)
        kernel << tidyNumber(weight / sum);
    return kernel;
}

FitResult fitSmoothing(const FitJob& job)
{
    const Analysis analysis = job.labelledAnalysis();
    return fitOnLattice(job, analysis, metricForStep(job, analysis), "the smoothing", {{0, 8, 2, 4}, {0, 4, 1, 0}},
                        [&](const SearchPoint& point) {
                            return withStep(job.recipe, smoothStep,
                                            {{"weights", decayingKernel(point[0] / 8.0, point[1] / 4.0)}});
                        });
}

FitResult fitBoost(const FitJob& job)
{
    const Analysis analysis = job.labelledAnalysis();
    return fitOnLattice(job, analysis, metricForStep(job, analysis), "the boost", {{1, 19, 2, 13}, {0, 12, 2, 2}},
                        [&](const SearchPoint& point) {
                            return withStep(
                                job.recipe, boostStep,
                                {{"when_max", point[0] / 20.0}, {"times", tidyNumber(std::exp2(point[1] / 4.0))}});
                        });
}

FitResult fitClip(const FitJob& job)
{
    const Analysis analysis = job.labelledAnalysis();

    // Each bound lies 10^(-n / 4) from its end, or at the end itself.
    constexpr int unbounded = 26;
    const auto margin = [](int quarters) {
        return quarters == unbounded ? 0 : tidyNumber(std::pow(10, -quarters / 4.0));
    };
    const SearchAxis free{2, unbounded, 4, unbounded};
    const SearchAxis fixed{unbounded, unbounded, 1, unbounded};
    return fitOnLattice(job, analysis, job.metricOr(logLossMetric), "the bounds",
                        {analysis.table().sparse ? fixed : free, free}, [&](const SearchPoint& point) {
                            return withStep(job.recipe, clipStep,
                                            {{"min", margin(point[0])}, {"max", 1 - margin(point[1])}});
                        });
}

constexpr QFlags<FitMethod::Trait> onHeldOutLabels{FitMethod::NeedsLabels, FitMethod::CrossValidates};

} // namespace

const FitMethod thresholdMethod{"threshold", "Threshold", "Finds the one threshold that serves all species best.",
                                onHeldOutLabels | FitMethod::NeedsFullLabels, fitThreshold};
const FitMethod smoothMethod{"smooth", "Smoothing", "Finds how much of its neighbours each window should take in.",
                             onHeldOutLabels | FitMethod::NeedsWindows, fitSmoothing};
const FitMethod boostMethod{"boost", "Recording boost",
                            "Finds when, and by how much, a confident window should raise the rest of its recording.",
                            onHeldOutLabels | FitMethod::NeedsWindows, fitBoost};
const FitMethod clipMethod{"clip", "Clip", "Finds the bounds that cap the cost of confident mistakes.",
                           onHeldOutLabels | FitMethod::NeedsFullLabels, fitClip};

} // namespace calltune

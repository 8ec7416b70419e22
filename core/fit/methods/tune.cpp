#include "core/base/parallel.h"
#include "core/fit/lattice_search.h"
#include "core/fit/likelihood.h"
#include "core/fit/recipe_edits.h"
#include "core/fit/weighted_metric.h"

#include <atomic>

namespace calltune {
namespace {

/// The likelihood reads every score. The searches on the metric, which cost far more a score, read at most this many.
constexpr qint64 mostSearchedCells = 2'000'000;
constexpr double widestLogFactor = 30;

// Standard deviations of the priors. Those of shifts are in log odds.
constexpr double commonSlopeSpread = 1;
constexpr double classSlopeSpread = 0.3;
constexpr double classShiftSpread = 1.5;
constexpr double siteShiftSpread = 2;
/// The refinement's, as a share of the classes' own.
constexpr double refinementShare = 2.0 / 3;
/// Neighbouring windows repeat each other, so a cell is worth less than one observation.
constexpr double observationsPerCell = 0.3;

/// Each class's slope, and the log of its factor.
using ClassLines = std::vector<LogisticLine>;

/// Fits the sliders' step on one training: first by likelihood, and then on the metric itself.
class SliderFit
{
public:
    /// `neutral` is the job's recipe with 1 for all that is to be fitted.
    SliderFit(const FitJob& job, const Recipe& neutral, const Metric& metric, bool fitsSlopes,
              const BinnedScores& scores, const Training& training)
        : m_job(job),
          m_neutral(neutral),
          m_metric(metric),
          m_fitsSlopes(fitsSlopes),
          m_training(training),
          m_sample(training.analysis(mostSearchedCells)),
          m_base(m_sample.pipeline().base()),
          m_histograms(scores.histograms(training.siteOfRecording, training.task))
    {
        for (int index = 0; index < m_base.classCount(); ++index) {
            const ClassTruth& known = m_sample.truth().classes()[index];
            if (known.counts && !job.isLocked(m_base.classes[index]))
                m_free.push_back(index);
            Tally share;
            for (const ScoreBin& bin : m_histograms[index])
                share += {bin.present, bin.present + bin.absent};
            m_hasPositive.push_back(share.numerator > 0 || !known.present.empty());
            m_rarities.push_back(-std::log((share.numerator + 1) / (share.denominator + 2)));
        }
    }

    Recipe run()
    {
        ClassLines lines = likeliest();
        // Log loss is the likelihood, so there is nothing left to find.
        if (&m_metric == &logLossMetric && m_sample.pipeline().endsWithSliders())
            return recipeWith(lines);
        if (m_metric.is(Metric::UsesThreshold) || std::ssize(m_free) < m_sample.truth().countedClassCount() ||
            !m_sample.pipeline().endsWithSliders())
            lines = movedTogether(lines);
        // The response curves know only the sites at hand.
        if (m_fitsSlopes || m_job.request.forNewSites)
            return recipeWith(lines);
        const Recipe unrefined = recipeWith(lines);
        const Recipe refinedRecipe = recipeWith(refined(lines));
        return m_training.merit(refinedRecipe) > m_training.merit(unrefined) ? refinedRecipe : unrefined;
    }

private:
    ClassLines likeliest()
    {
        // A loss needs the probabilities right as they are. Ranks and thresholds need only the classes to agree with
        // each other, which a slope that all share does not disturb, so there it is fitted and then divided out.
        const bool sharesSlope = m_fitsSlopes || !m_metric.is(Metric::LowerIsBetter);
        const Spreads spreads{sharesSlope ? commonSlopeSpread : 0, m_fitsSlopes ? classSlopeSpread : 0,
                              classShiftSpread, m_job.request.forNewSites ? siteShiftSpread : 0};
        auto [lines, spread] = likeliestLines(m_histograms, spreads, m_training.task);
        m_classSpread = spread;
        for (LogisticLine& line : lines)
            line.slope = std::max(line.slope, 0.05);
        if (m_fitsSlopes)
            return lines;

        m_logitsPerUnit = 1 / lines.front().slope;
        std::vector<double> shifts;
        shifts.reserve(lines.size());
        for (const LogisticLine& line : lines)
            shifts.push_back(line.shift * m_logitsPerUnit);
        const double level = balancingShift(m_histograms, shifts);
        for (std::size_t index = 0; index < lines.size(); ++index)
            lines[index] = {1, shifts[index] + level};
        return lines;
    }

    /// Moves all free classes at once: to the best threshold, or into step with the locked ones. A mean of classes
    /// also wants rare ones detected more readily than their probability says.
    ClassLines movedTogether(const ClassLines& lines) const
    {
        double meanRarity = 0;
        for (const int index : m_free)
            meanRarity += m_rarities[index] / double(m_free.size());
        const auto linesAt = [&](const SearchPoint& point) {
            ClassLines moved = lines;
            for (const int index : m_free)
                moved[index].shift +=
                    m_logitsPerUnit * (point[0] / 8.0 + point[1] / 4.0 * (m_rarities[index] - meanRarity));
            return moved;
        };
        const int mostTilt = m_metric.is(Metric::MeanOfClasses) ? 4 : 0;
        return linesAt(searchLattice({{-48, 48, 8, 0}, {0, mostTilt, 2, 0}}, [&](const SearchPoint& point) {
            return meritOf(m_metric, measured(linesAt(point)).evaluation().value(m_metric));
        }));
    }

    /// Takes each response curve as a log likelihood, with a normal prior around the start as the penalty on change,
    /// and moves to the posterior's mean. Unlike the curve's peak, that is not drawn to a lone lucky step.
    ClassLines refined(const ClassLines& start) const
    {
        const bool sweeps = m_sample.pipeline().endsWithSliders();
        const int reach = sweeps ? 15 : 4;
        const double spread = refinementShare * m_classSpread * m_logitsPerUnit;
        ClassLines lines = start;
        constexpr int passCount = 2;
        for (int pass = 0; pass < passCount; ++pass) {
            const Analysis analysis = measured(lines);
            const std::vector<double> weights = evidenceWeights(analysis.evaluation());
            const auto refine = [&](int index, Analysis& trial) {
                m_training.task.check();
                std::vector<double> changes;
                std::vector<double> factors;
                for (int point = -reach; point <= reach; ++point) {
                    changes.push_back(3 * spread * point / reach);
                    factors.push_back(factorOf(index, {1, start[index].shift + changes.back()}));
                }
                const std::vector<double> curve = trial.curveInPlace(m_metric, index, factors, m_training.task);
                const double target = start[index].shift + posteriorMean(changes, curve, weights[index], spread);
                // All classes move at once, each as if the others stood still, so each goes only part of the way.
                lines[index].shift = std::lerp(lines[index].shift, target, 0.7);
            };
            std::atomic<std::size_t> next = 0;
            parallelFor(workerCount(), [&](qint64) {
                // A copy costs as much as there are classes, so each thread makes one for all of its classes.
                Analysis trial = analysis.only(m_metric);
                for (auto position = next++; position < m_free.size(); position = next++)
                    refine(m_free[position], trial);
            });
        }
        return lines;
    }

    /// For each class, how many observations one unit of the metric stands for.
    std::vector<double> evidenceWeights(const Evaluation& evaluation) const
    {
        Tally all;
        for (const Tally tally : evaluation.classTallies(m_metric))
            all += tally;
        const double count = all.denominator > 0 ? all.denominator : evaluation.truth().rowCount();
        std::vector<double> weights;
        for (const ClassTruth& known : evaluation.truth().classes())
            weights.push_back(observationsPerCell * count *
                              (m_metric.is(Metric::MeanOfClasses) ? double(known.present.size()) : 1));
        return weights;
    }

    double posteriorMean(std::span<const double> changes, std::span<const double> curve, double weight,
                         double spread) const
    {
        std::vector<double> logs;
        logs.reserve(curve.size());
        for (std::size_t point = 0; point < curve.size(); ++point)
            logs.push_back(weight * meritOf(m_metric, curve[point]) - std::pow(changes[point] / spread, 2) / 2);
        const double highest = std::ranges::max(logs);
        Tally mean;
        for (std::size_t point = 0; point < curve.size(); ++point)
            mean += {changes[point] * std::exp(logs[point] - highest), std::exp(logs[point] - highest)};
        return std::isfinite(mean.value()) ? mean.value() : 0;
    }

    double factorOf(int index, LogisticLine line) const
    {
        const Calibration calibration(m_base.scale, 1,
                                      m_fitsSlopes ? line.slope : m_base.columns[index].calibration.slope());
        return std::min(tidyNumber(std::exp(std::clamp(line.shift, -widestLogFactor, widestLogFactor))),
                        highestFactor(m_base, calibration, m_neutral.threshold));
    }

    Recipe recipeWith(ClassLines lines) const
    {
        // That a class was never heard here is weak evidence against it elsewhere.
        double lowestHeard = widestLogFactor;
        for (const int index : m_free)
            lowestHeard =
                m_hasPositive[index] ? std::min(lowestHeard, std::log(factorOf(index, lines[index]))) : lowestHeard;
        ClassValues factors;
        ClassValues slopes;
        for (const int index : m_free) {
            LogisticLine& line = lines[index];
            line = {tidyNumber(line.slope), m_hasPositive[index] || lowestHeard == widestLogFactor
                                                ? line.shift
                                                : std::max(line.shift, lowestHeard)};
            factors.insert(m_base.classes[index], factorOf(index, line));
            if (m_fitsSlopes)
                slopes.insert(m_base.classes[index], line.slope);
        }
        return withSlopes(withFactors(m_neutral, factors), slopes);
    }

    Analysis measured(const ClassLines& lines) const
    {
        Analysis analysis(m_sample.pipeline().runs(), m_job.workspace.labels, recipeWith(lines), m_training.task,
                          &m_sample);
        analysis.measure({&m_metric}, m_training.task);
        return analysis;
    }

    const FitJob& m_job;
    const Recipe& m_neutral;
    const Metric& m_metric;
    bool m_fitsSlopes;
    const Training& m_training;
    Analysis m_sample;
    const ScoreTable& m_base;
    std::vector<ScoreHistogram> m_histograms;
    std::vector<int> m_free;
    std::vector<bool> m_hasPositive;
    std::vector<double> m_rarities;
    /// How many of the model's logits make one of true log odds.
    double m_logitsPerUnit = 1;
    double m_classSpread = 0;
};

template <bool fitsSlopes>
FitResult fitSliders(const FitJob& job)
{
    const Analysis analysis = job.labelledAnalysis();

    const Metric& metric = job.metricOr(headlineMetric(analysis.table(), analysis.truth()));
    if (!analysis.factorsCanMove(metric))
        throw Error(
            QString("Factors keep the order within a class, so they cannot move %1. Fit the blend, the smoothing "
                    "or the boost, which can.")
                .arg(metric.name));
    ClassValues ones;
    for (const QString& name : analysis.table().classes) {
        if (!job.isLocked(name) && !isNoCall(name))
            ones.insert(name, 1);
    }
    if (ones.isEmpty())
        return {.recipe = job.recipe, .summary = "Nothing was changed: every class is locked."};

    const Recipe neutral = withSlopes(withFactors(job.recipe, ones), fitsSlopes ? ones : ClassValues());
    const BinnedScores scores(scoredOf(Pipeline(job.runs, neutral, job.task, &analysis.pipeline()).output(),
                                       analysis.sharedTruth(), neutral.threshold),
                              job.task);
    return crossValidate(
        job, analysis, metric, fitsSlopes ? "the factors and slopes" : "the factors",
        [&](const Training& training) { return SliderFit(job, neutral, metric, fitsSlopes, scores, training).run(); });
}

constexpr QFlags<FitMethod::Trait> slidersOnLabels{FitMethod::NeedsLabels, FitMethod::NeedsFullLabels,
                                                   FitMethod::SetsFactors, FitMethod::CrossValidates};

} // namespace

const FitMethod tuneMethod{"tune", "Auto-tune",
                           "Finds each species' factor for a metric, and keeps them only if they gain on recordings "
                           "that the fit has not seen.",
                           slidersOnLabels, fitSliders<false>};
const FitMethod plattMethod{
    "platt", "Platt scaling",
    "Fits each species' slope and factor by likelihood, for scores that are too sure or too timid.", slidersOnLabels,
    fitSliders<true>};

} // namespace calltune

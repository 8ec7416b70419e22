#pragma once

#include "core/metrics/class_sample.h"

namespace calltune {

/// A table on its scored rows, beside the truth. Cheap to copy.
struct Scored {
    std::shared_ptr<const Truth> truth;
    std::vector<ScoreColumn> columns;
    double threshold = 0.5;
};

/// A part of a metric. The metric is the sum of all parts' numerators over the sum of their denominators, so parts
/// by class, by row or by recording can be replaced and resampled.
struct Tally {
    double numerator = 0;
    double denominator = 0;

    /// NaN where there is nothing to measure.
    double value() const { return denominator > 0 ? numerator / denominator : std::nan(""); }

    Tally& operator+=(Tally other)
    {
        numerator += other.numerator;
        denominator += other.denominator;
        return *this;
    }
};

/// A metric that compares the classes within each row, kept up to date one column at a time. Its value always equals
/// that of a fresh one. Copies share what does not change.
class RowMetric
{
public:
    virtual ~RowMetric() = default;
    virtual std::unique_ptr<RowMetric> clone() const = 0;

    virtual double value() const = 0;
    /// One for each class; empty if the metric does not divide by class.
    virtual std::vector<Tally> classTallies() const { return {}; }
    /// The part of these rows.
    virtual Tally rowTally(RowRange rows) const = 0;

    /// `scored` has changed in one column, which was `before`.
    virtual void replace(const Scored& scored, int classIndex, const ScoreColumn& before) = 0;
    /// The value with each of these calibrations on the class. They differ only in their factors, which ascend.
    virtual std::vector<double> curve(const Scored& scored, int classIndex,
                                      std::span<const Calibration> calibrations) const = 0;
    /// Lets it, and its later copies, keep what makes the same curves quicker after another class has changed.
    virtual void rememberCurves(const Scored& /*scored*/) {}
};

struct RowMean;

/// A description of a metric. It has `tally` if each class adds its part alone, and `makeRowMetric` otherwise.
struct Metric {
    enum Trait {
        LowerIsBetter = 1 << 0,
        OrderOnly = 1 << 1, ///< It reads only the order within each class, which a factor keeps.
        UsesThreshold = 1 << 2,
        UnknownIsAbsent = 1 << 3,
        MeanOfClasses = 1 << 4 ///< Each class weighs the same, however rare.
    };

    const char* name;
    const char* title;
    const char* description;
    QFlags<Trait> traits;
    /// The class's part with each calibration. They differ only in their factors, which ascend.
    std::vector<Tally> (*tally)(const ClassSample& sample, std::span<const Calibration> calibrations,
                                double threshold) = nullptr;
    std::unique_ptr<RowMetric> (*makeRowMetric)(const Scored& scored) = nullptr;
    /// The class's part, for a metric that needs only its counts at the threshold.
    Tally (*ofConfusion)(const Confusion& confusion) = nullptr;
    /// For a metric that is made of a figure for each row.
    const RowMean* rowMean = nullptr;

    bool is(Trait trait) const { return traits.testFlag(trait); }
    /// Positive if `after` is better than `before`.
    double gain(double before, double after) const { return is(LowerIsBetter) ? before - after : after - before; }
};

using MetricList = std::vector<const Metric*>;

/// The metrics of the multi-label task, in the order of menus and reports.
const MetricList& allMetrics();
/// Of any task. Null if there is none of that name.
const Metric* metricNamed(const QString& name);
/// The metric to lead with: a row task's first, precision for verdicts, micro F1 for a detection list, log loss for
/// partial labels, and otherwise LWLRAP.
const Metric& headlineMetric(const ScoreTable& table, const Truth& truth);

extern const Metric lwlrapMetric, rowF1Metric, microF1Metric, macroF1Metric, precisionMetric, recallMetric,
    balancedAccuracyMetric, macroAucMetric, cmapMetric, paddedCmapMetric, logLossMetric, brierMetric;

} // namespace calltune

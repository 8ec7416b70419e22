#pragma once

#include "core/base/task.h"
#include "core/metrics/metric.h"

namespace calltune {

/// Some metrics of one table against the truth, kept equal to a full recomputation while columns change.
/// A copy is cheap and independent, and is how a worker gets one.
class Evaluation
{
public:
    Evaluation(const ScoreTable& table, std::shared_ptr<const Truth> truth, double threshold, const MetricList& metrics,
               const Task& task = {});

    const Scored& scored() const { return m_scored; }
    const Truth& truth() const { return *m_scored.truth; }

    MetricList metrics() const;
    /// The functions below take only a metric that this holds.
    bool holds(const Metric& metric) const;
    /// NaN where there is nothing to measure.
    double value(const Metric& metric) const;
    /// One for each class; empty if the metric does not divide by class.
    std::vector<Tally> classTallies(const Metric& metric) const;
    /// Only for a metric that goes class by class.
    Tally classTally(const Metric& metric, int classIndex) const { return stateOf(metric).tallies[classIndex]; }
    /// Null for a metric that goes class by class.
    const RowMetric* rowMetric(const Metric& metric) const { return stateOf(metric).rows.get(); }

    /// Gives a class another calibration on the same scores.
    void recalibrate(int classIndex, const Calibration& calibration);
    /// Gives a class other scores, on the table's rows. With `sameOrder`, metrics of order alone are left as they are.
    void replace(int classIndex, const ScoreColumn& column, bool sameOrder = false);

    /// The metric with each of these ascending factors on the class, in one sweep.
    std::vector<double> curve(const Metric& metric, int classIndex, std::span<const double> factors) const;
    /// Spends memory on making the same curves quicker the next time. Later copies share it.
    void rememberCurves();

    /// A copy that holds only this metric.
    Evaluation only(const Metric& metric) const;

private:
    struct State {
        const Metric* metric;
        std::vector<Tally> tallies;
        Tally sum;                       ///< Of the tallies.
        std::shared_ptr<RowMetric> rows; ///< Shared with copies until it is changed through `ownRows`.

        void addUp();
        RowMetric& ownRows();
    };

    Evaluation(Scored scored, const State& state) : m_scored(std::move(scored)), m_states{state} {}

    const State& stateOf(const Metric& metric) const;
    void change(int classIndex, ScoreColumn scoredColumn, bool sameOrder);
    void tallyClass(int classIndex, bool sameOrder);

    Scored m_scored;
    std::vector<State> m_states;
};

} // namespace calltune

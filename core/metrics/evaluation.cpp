#include "core/metrics/evaluation.h"

#include "core/base/parallel.h"

namespace calltune {

Evaluation::Evaluation(const ScoreTable& table, std::shared_ptr<const Truth> truth, double threshold,
                       const MetricList& metrics, const Task& task)
    : m_scored{std::move(truth), std::vector<ScoreColumn>(table.classCount()), threshold}
{
    for (const Metric* metric : metrics) {
        if (!holds(*metric))
            m_states.push_back({metric, std::vector<Tally>(metric->tally != nullptr ? table.classCount() : 0)});
    }
    parallelFor(table.classCount(), [&](qint64 index) {
        task.report("Measuring", double(index) / table.classCount());
        m_scored.columns[index] = m_scored.truth->select(table.columns[index], int(index));
        tallyClass(int(index), false);
    });
    for (State& state : m_states) {
        task.check();
        state.addUp();
        if (state.metric->makeRowMetric != nullptr)
            state.rows = state.metric->makeRowMetric(m_scored);
    }
}

void Evaluation::State::addUp()
{
    sum = {};
    for (const Tally tally : tallies)
        sum += tally;
}

RowMetric& Evaluation::State::ownRows()
{
    // Taking a reference, unlike reading the count, orders this after another thread's last use.
    if (std::shared_ptr(rows).use_count() > 2)
        rows = rows->clone();
    return *rows;
}

MetricList Evaluation::metrics() const
{
    MetricList held(m_states.size());
    std::ranges::transform(m_states, held.begin(), &State::metric);
    return held;
}

bool Evaluation::holds(const Metric& metric) const
{
    return std::ranges::find(m_states, &metric, &State::metric) != m_states.end();
}

const Evaluation::State& Evaluation::stateOf(const Metric& metric) const
{
    Q_ASSERT(holds(metric));
    return *std::ranges::find(m_states, &metric, &State::metric);
}

double Evaluation::value(const Metric& metric) const
{
    const State& state = stateOf(metric);
    return state.rows ? state.rows->value() : state.sum.value();
}

std::vector<Tally> Evaluation::classTallies(const Metric& metric) const
{
    const State& state = stateOf(metric);
    return state.rows ? state.rows->classTallies() : state.tallies;
}

void Evaluation::recalibrate(int classIndex, const Calibration& calibration)
{
    change(classIndex, {m_scored.columns[classIndex].data, calibration}, true);
}

void Evaluation::replace(int classIndex, const ScoreColumn& column, bool sameOrder)
{
    change(classIndex, truth().select(column, classIndex), sameOrder);
}

void Evaluation::change(int classIndex, ScoreColumn scoredColumn, bool sameOrder)
{
    const ScoreColumn before = std::exchange(m_scored.columns[classIndex], std::move(scoredColumn));
    tallyClass(classIndex, sameOrder);
    for (State& state : m_states) {
        state.addUp();
        if (state.rows)
            state.ownRows().replace(m_scored, classIndex, before);
    }
}

void Evaluation::tallyClass(int classIndex, bool sameOrder)
{
    const ScoreColumn& column = m_scored.columns[classIndex];
    std::optional<ClassSample> sample;
    for (State& state : m_states) {
        if (state.metric->tally == nullptr || !truth().classes()[classIndex].counts ||
            (sameOrder && state.metric->is(Metric::OrderOnly)))
            continue;
        if (!sample)
            sample.emplace(truth(), classIndex, column);
        state.tallies[classIndex] = state.metric->tally(*sample, {&column.calibration, 1}, m_scored.threshold).front();
    }
}

std::vector<double> Evaluation::curve(const Metric& metric, int classIndex, std::span<const double> factors) const
{
    if (factors.empty() || metric.is(Metric::OrderOnly) || !truth().classes()[classIndex].counts)
        return std::vector(factors.size(), value(metric));
    const ScoreColumn& column = m_scored.columns[classIndex];
    std::vector<Calibration> calibrations;
    for (const double factor : factors)
        calibrations.push_back(column.calibration.withFactor(factor));

    const State& state = stateOf(metric);
    if (state.rows)
        return state.rows->curve(m_scored, classIndex, calibrations);
    const Tally own = state.tallies[classIndex];
    const Tally others{state.sum.numerator - own.numerator, state.sum.denominator - own.denominator};
    std::vector<double> values;
    for (Tally tally : metric.tally(ClassSample(truth(), classIndex, column), calibrations, m_scored.threshold))
        values.push_back((tally += others).value());
    return values;
}

void Evaluation::rememberCurves()
{
    for (State& state : m_states) {
        if (state.rows)
            state.ownRows().rememberCurves(m_scored);
    }
}

Evaluation Evaluation::only(const Metric& metric) const
{
    return {m_scored, stateOf(metric)};
}

} // namespace calltune

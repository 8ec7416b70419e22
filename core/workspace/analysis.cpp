#include "core/workspace/analysis.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/recipe/task_type.h"

namespace calltune {

Analysis::Analysis(std::vector<ScoreTable> runs, const Labels& labels, const Recipe& recipe, const Task& task,
                   const Analysis* earlier, Pipeline::Use use)
    : m_pipeline(std::move(runs), recipe, task, earlier != nullptr ? &earlier->m_pipeline : nullptr, use),
      m_threshold(recipe.threshold)
{
    // A step after the sliders makes its rows anew each time.
    const bool sameShape = earlier != nullptr && earlier->table().classes == table().classes &&
                           (earlier->table().rows == table().rows || *earlier->table().rows == *table().rows);
    m_truth = sameShape ? earlier->m_truth : std::make_shared<Truth>(table(), labels);
}

Analysis::Analysis(const Analysis& other, Evaluation evaluation)
    : m_pipeline(other.m_pipeline),
      m_threshold(other.m_threshold),
      m_truth(other.m_truth),
      m_evaluation(std::move(evaluation))
{
}

Analysis::Analysis(const Analysis& other, std::shared_ptr<const Truth> truth)
    : m_pipeline(other.m_pipeline), m_threshold(other.m_threshold), m_truth(std::move(truth))
{
}

Analysis Analysis::withLabels(const Labels& labels) const
{
    return {*this, std::make_shared<const Truth>(table(), labels)};
}

void Analysis::requireLabelled(const Labels& labels) const
{
    if (isLabelled())
        return;
    QStringList labelled = labels.recordings.keys();
    labelled.sort();
    throw Error(QString("No row of the scores has labels. The scores name %1, and the labels %2.")
                    .arg(someOf(table().rows->recordings(), 2), labelled.isEmpty() ? "nothing" : someOf(labelled, 2)));
}

void Analysis::measure(const MetricList& metrics, const Task& task)
{
    m_evaluation.emplace(table(), m_truth, m_threshold, metrics, task);
}

void Analysis::setFactor(int classIndex, double factor)
{
    m_pipeline.setFactor(classIndex, factor);
    const ScoreColumn& column = table().columns[classIndex];
    if (m_evaluation && !table().task->isSound())
        measure(m_evaluation->metrics());
    else if (m_evaluation && m_pipeline.endsWithSliders())
        m_evaluation->recalibrate(classIndex, column.calibration);
    else if (m_evaluation)
        m_evaluation->replace(classIndex, column, m_pipeline.factorsKeepOrder());
}

bool Analysis::factorsCanMove(const Metric& metric) const
{
    return !metric.is(Metric::OrderOnly) || !m_pipeline.factorsKeepOrder();
}

std::vector<double> Analysis::curve(const Metric& metric, int classIndex, std::span<const double> factors,
                                    const Task& task) const
{
    if (m_pipeline.endsWithSliders())
        return m_evaluation->curve(metric, classIndex, factors);
    return only(metric).curveInPlace(metric, classIndex, factors, task);
}

std::vector<double> Analysis::curveInPlace(const Metric& metric, int classIndex, std::span<const double> factors,
                                           const Task& task)
{
    if (m_pipeline.endsWithSliders())
        return m_evaluation->curve(metric, classIndex, factors);
    const double own = factor(classIndex);
    std::vector<double> values;
    for (const double each : factors) {
        task.check();
        setFactor(classIndex, each);
        values.push_back(m_evaluation->value(metric));
    }
    setFactor(classIndex, own);
    return values;
}

Analysis Analysis::only(const Metric& metric) const
{
    return {*this, m_evaluation->only(metric)};
}

} // namespace calltune

#include "core/metrics/metric.h"

#include "core/recipe/task_type.h"

namespace calltune {

const MetricList& allMetrics()
{
    static const MetricList all{&lwlrapMetric,    &rowF1Metric,      &microF1Metric,          &macroF1Metric,
                                &precisionMetric, &recallMetric,     &balancedAccuracyMetric, &macroAucMetric,
                                &cmapMetric,      &paddedCmapMetric, &logLossMetric,          &brierMetric};
    return all;
}

const Metric* metricNamed(const QString& name)
{
    return namedIn(ofAnyTask(&TaskType::metrics), name);
}

const Metric& headlineMetric(const ScoreTable& table, const Truth& truth)
{
    if (truth.hasOnlyVerdicts())
        return precisionMetric;
    if (!table.task->isSound())
        return *table.task->metrics.front();
    if (table.sparse)
        return microF1Metric;
    return truth.isPartial() ? logLossMetric : lwlrapMetric;
}

} // namespace calltune

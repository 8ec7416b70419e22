#include "core/metrics/metric.h"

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
    const auto found = std::ranges::find_if(allMetrics(), [&](const Metric* metric) { return name == metric->name; });
    return found == allMetrics().end() ? nullptr : *found;
}

const Metric& headlineMetric(const ScoreTable& table, const Truth& truth)
{
    if (truth.hasOnlyVerdicts())
        return precisionMetric;
    if (table.sparse)
        return microF1Metric;
    return truth.isPartial() ? logLossMetric : lwlrapMetric;
}

} // namespace calltune

#pragma once

#include "core/metrics/metric.h"

namespace calltune {

/// The metrics to report when none is asked for: all, or with verdicts alone those that need nothing of what was
/// missed.
inline MetricList metricsKnownFrom(const Truth& truth)
{
    return truth.hasOnlyVerdicts() ? MetricList{&precisionMetric, &macroAucMetric, &logLossMetric, &brierMetric}
                                   : allMetrics();
}

} // namespace calltune

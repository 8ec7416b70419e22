#pragma once

#include "app/gui/charts/chart_pages.h"
#include "core/season/split_metrics.h"

namespace calltune {

/// The chosen metric within each site, and within each period, of the labelled recordings that pass the view's filter.
ChartWork splitCharts(const Context& context, Period period);

} // namespace calltune

#pragma once

#include "core/tasks/rows/row_views.h"
#include "widgets/charts/chart.h"
#include "widgets/theme/theme.h"

namespace calltune {

/// A mark's tag is the index of its cell.
Chart chartOfPlot(const RowPlot& plot, const Theme& theme);

} // namespace calltune

#pragma once

#include "app/gui/runs/standings.h"
#include "widgets/charts/chart.h"

namespace calltune {

/// The species that won and lost most against the baseline. A mark's tag is its place in the comparison's classes.
/// `entry` may be null.
Chart wonAndLostChart(const Standings& standings, const Standings::Entry* entry, const Document& document);

/// The main metric, or the leaderboard score, against inference time. A mark's tag is its place among the entries.
Chart tradeOffChart(const Standings& standings, const RunBook& book, bool byLeaderboard);

} // namespace calltune

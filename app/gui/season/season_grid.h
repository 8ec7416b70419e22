#pragma once

#include "app/gui/charts/chart_pages.h"
#include "core/season/season.h"
#include "widgets/season/heat_grid.h"

namespace calltune {

/// What the Season tab's grid is to show.
struct SeasonGridChoice {
    enum class Rows { Species, Sites, SitesOfSpecies, SiteHours };

    Rows rows = Rows::Species;
    bool isPerHour = false;
    /// None: the shortest whose columns stay wide enough to point at.
    Period period = Period::None;
    QString species; ///< For `SitesOfSpecies`.
};

struct LinkedGrid {
    HeatGrid grid;
    QStringList classOfRow; ///< Empty unless the rows are species.
    /// The audio behind a cell. Any thread may call it.
    std::function<Examples(HeatCell, const Task&)> examplesOf;
};

/// The grid by date and by hour of the day. Any thread may call it.
LinkedGrid seasonGrid(const Season& season, Set set, const SeasonGridChoice& choice, const ChartLook& look,
                      const Task& task);

/// "2026-04-01", "week of 2026-03-30", "2026-04" or "no date".
QString periodText(Period period, QDate start);

} // namespace calltune

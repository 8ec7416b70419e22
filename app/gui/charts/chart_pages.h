#pragma once

#include "app/gui/charts/example_tour.h"
#include "core/charts/percentiles.h"
#include "core/charts/ranked_cells.h"
#include "widgets/charts/chart.h"
#include "widgets/theme/theme.h"

// Each page of the Charts tab reads the context once, on the window's thread, and returns the work that makes its
// charts from that copy on any thread.

namespace calltune {

struct LinkedChart {
    Chart chart;
    /// What is behind the mark with this tag. Any thread may call it.
    std::function<Examples(int tag)> examplesOf;
};

/// What one drawing of a page leaves for the next, so that a drag sorts nothing.
struct ChartMemory {
    std::shared_ptr<const RankedCells> shown;
    std::shared_ptr<const RankedCells> raw;
    PercentileCache percentiles;
};

using ChartWork = std::function<std::vector<LinkedChart>(ChartMemory& memory, const Task& task)>;

/// Precision and recall, ROC, reliability and histograms of `chartedSpecies`.
ChartWork speciesCharts(const Context& context);
/// Which species outrank which, and each one's share of the lost metric.
ChartWork lossCharts(const Context& context);
/// Predicted against target prevalence, the tuning set against the target set, and percentiles.
ChartWork shiftCharts(const Context& context);

/// The chosen species, or else the commonest. Empty where there are no scores.
QString chartedSpecies(const Context& context);

/// The window's names and colours, as a worker may hold them.
class ChartLook
{
public:
    explicit ChartLook(const Context& context);

    Theme theme = Theme::current();

    QString nameOf(const QString& className) const { return m_workspace->classes.displayName(className, m_names); }
    bool hasLane(const QString& className) const { return m_colours.contains(className); }
    QColor colourOf(const QString& className) const { return m_colours.value(className, theme.speciesColour(-1)); }

private:
    std::shared_ptr<const Workspace> m_workspace;
    NameStyle m_names;
    QHash<QString, QColor> m_colours;
};

/// Work that gives one chart, which only says what is missing.
ChartWork missingCharts(const QString& title, const QString& text);
/// Why `Results::labelled` is null.
QString whyUnlabelled(const Context& context);

} // namespace calltune

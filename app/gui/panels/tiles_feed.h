#pragma once

#include "app/gui/document/context.h"
#include "core/fit/difference.h"
#include "widgets/factors/metric_tiles.h"

namespace calltune {

/// Keeps metric tiles current: the metrics against raw where there are labels, and otherwise what can be known.
class TilesFeed : public QObject
{
    Q_OBJECT

public:
    TilesFeed(Context& context, MetricTiles& tiles);

private:
    void refresh();
    void measureTopChanges();
    void measureInterval();
    MetricTile metricTile(const Metric& metric, const SetResults& set) const;
    void qualifyChange(MetricTile& tile, const Metric& metric, double raw, double value) const;
    std::optional<MetricTile> prevalenceTile() const;
    QList<MetricTile> unlabelledTiles(const SetResults& set) const;

    Context& m_context;
    MetricTiles& m_tiles;
    /// It needs all classes of every row, so it follows a drag from a worker.
    double m_topChanged = 0;
    quint64 m_topChangedRevision = 0;
    /// The chosen metric against raw, if it was measured for the results' present revision.
    std::optional<Difference> m_sameRows;
    quint64 m_sameRowsRevision = 0;
    LatestJob m_job;
    LatestJob m_intervalJob;
};

} // namespace calltune

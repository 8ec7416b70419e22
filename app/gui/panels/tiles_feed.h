#pragma once

#include "app/gui/document/context.h"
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
    MetricTile metricTile(const Metric& metric, const SetResults& set) const;
    QList<MetricTile> unlabelledTiles(const SetResults& set) const;

    Context& m_context;
    MetricTiles& m_tiles;
    /// It needs all classes of every row, so it follows a drag from a worker.
    double m_topChanged = 0;
    quint64 m_topChangedRevision = 0;
    LatestJob m_job;
};

} // namespace calltune

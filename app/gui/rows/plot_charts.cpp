#include "app/gui/rows/plot_charts.h"

#include <QPolygonF>

namespace calltune {

Chart chartOfPlot(const RowPlot& plot, const Theme& theme)
{
    using enum RowPlot::Kind;
    constexpr double halfBar = 0.4;
    ChartSeries boxes{ChartSeries::Shape::Boxes, withOpacity(theme.speciesColour(0), 0.6)};
    boxes.hasLoneBars = plot.kind == Bars;
    QPolygonF corners;
    for (const RowPlot::Cell& cell : plot.cells) {
        ChartMark mark{.text = cell.text, .label = cell.label, .tag = int(&cell - plot.cells.data())};
        const QPointF half = plot.kind == Grid ? QPointF(0.49, 0.47) : plot.cellSize / 2;
        mark.at = plot.kind == Bars      ? QPointF(0, cell.at.y() - halfBar)
                  : plot.kind == Columns ? QPointF(cell.at.x() - half.x(), 0)
                                         : cell.at - half;
        mark.to = cell.at + (plot.kind == Bars ? QPointF(0, halfBar) : half);
        // The root keeps the few mistakes visible beside the many hits.
        if (plot.kind == Grid || plot.kind == Density)
            mark.colour = withOpacity(theme.speciesColour(plot.kind == Grid && cell.at.x() != cell.at.y() ? 1 : 0),
                                      0.06 + 0.9 * std::sqrt(cell.value));
        corners << mark.at << mark.to;
        if (plot.kind != Columns || cell.at.y() > 0)
            boxes.marks.push_back(mark);
    }

    const QRectF extent = corners.boundingRect();
    Chart chart{plot.title,
                plot.description,
                plot.note,
                {},
                {plot.xTitle, extent.left(), extent.right()},
                {plot.yTitle, extent.top(), extent.bottom()},
                {boxes}};
    if (plot.kind == Bars || plot.kind == Grid)
        chart.y.rows = plot.names;
    if (plot.kind == Grid)
        chart.x.columns = plot.names;
    if (plot.kind == Bars)
        chart.x.high = extent.right() > 0 ? 1.04 * extent.right() : 1;
    if (plot.hasDiagonal) {
        const double low = chart.x.low = chart.y.low = std::min(extent.left(), extent.top());
        const double high = chart.x.high = chart.y.high = std::max(extent.right(), extent.bottom());
        chart.series.push_back({ChartSeries::Shape::DottedLine, theme.text, {{{low, low}}, {{high, high}}}});
    }
    return chart;
}

} // namespace calltune

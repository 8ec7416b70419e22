#pragma once

// Private to this folder: QCustomPlot's header is slow to compile.

#include "widgets/charts/chart.h"

#include <qcustomplot.h>

namespace calltune {

/// The axes and the marks of a Chart, which must outlive it. It takes no input.
class ChartPlot : public QCustomPlot
{
public:
    ChartPlot(const Chart& chart, QWidget* parent);

    /// Draws the chart anew. Of a y axis with rows it shows as many as fit, from `firstRow`.
    void redraw(int firstRow);
    int fittingRowCount() const;
    /// Outlines a mark of the chart, or none.
    void setOutlined(const ChartSeries* series, const ChartMark* mark);

    /// In pixels. It is a point for all but a box.
    QRectF areaOf(const ChartSeries& series, const ChartMark& mark) const;

private:
    class Painting;

    QFont smallFont() const;
    void setUpAxis(QCPAxis& axis, const ChartAxis& wanted, int pixelsPerTick);
    void setUpRows(int firstRow);
    QPointF pixelOf(QPointF point) const;
    void drawLine(QPainter& painter, const ChartSeries& series) const;
    void drawDots(QPainter& painter, const ChartSeries& series) const;
    void drawBoxes(QPainter& painter, const ChartSeries& series) const;
    void drawDotLabels(QPainter& painter) const;
    void drawSeries(QPainter& painter) const;
    void drawOutline(QPainter& painter) const;

    const Chart& m_chart;
    std::pair<const ChartSeries*, const ChartMark*> m_outlined;
};

} // namespace calltune

#pragma once

#include "widgets/charts/chart.h"

#include <QWidget>

class QScrollBar;

namespace calltune {

class ChartPlot;

/// Shows a Chart under its title. The pointer or the arrow keys choose a mark, and a click or Return picks it.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    const Chart& chart() const { return m_chart; }
    /// Costs nothing if it is the one shown.
    void setChart(Chart chart);

    /// The middle of a mark of `chart()`, in this widget.
    QPoint centreOf(const ChartMark& mark) const;

    QSize minimumSizeHint() const override;

signals:
    void picked(const calltune::ChartMark& mark);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int headerHeight() const;
    void arrange();
    void drawHeader(QPainter& painter) const;
    /// Null if none is near.
    const ChartMark* markNear(QPointF position) const;
    void choose(const ChartMark* mark);
    void step(int marks);

    Chart m_chart;
    /// The marks that have a text.
    std::vector<std::pair<const ChartSeries*, const ChartMark*>> m_targets;
    const ChartMark* m_chosen = nullptr;
    ChartPlot* m_plot;
    QScrollBar* m_scroll;
};

} // namespace calltune

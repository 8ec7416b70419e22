#pragma once

#include "widgets/season/heat_grid.h"

#include <QAbstractScrollArea>

#include <optional>

namespace calltune {

/// Shows a HeatGrid, and paints only the rows in view. The pointer or the arrow keys choose a cell, and a click or
/// Return picks it.
class HeatGridView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit HeatGridView(QWidget* parent = nullptr);

    const HeatGrid& grid() const { return m_grid; }
    void setGrid(HeatGrid grid);
    void setMarkedRow(int row);
    /// In the viewport.
    QRect areaOf(HeatCell cell) const;

    QSize minimumSizeHint() const override;

signals:
    void picked(calltune::HeatCell cell);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int lineHeight() const { return fontMetrics().height() + 1; }
    /// Where the rows are, between the bars and the axis.
    QRect body() const;
    void arrange();
    std::optional<HeatCell> cellAt(QPoint point) const;
    void choose(std::optional<HeatCell> cell);
    HeatCell moved(HeatCell cell, int rows, int columns) const;

    void drawName(QPainter& painter, int row) const;
    void drawHeading(QPainter& painter, int block) const;
    void drawEffort(QPainter& painter, int block) const;
    void drawCells(QPainter& painter, int block, int row) const;
    void drawAxis(QPainter& painter, int block) const;

    HeatGrid m_grid;
    int m_nameWidth = 0;
    int m_rowHeight = 1;
    std::vector<std::pair<int, int>> m_blockSpans; ///< The left edge and the width of each.
    std::optional<HeatCell> m_chosen;
};

} // namespace calltune

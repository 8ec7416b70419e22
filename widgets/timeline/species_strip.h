#pragma once

#include "widgets/timeline/lane_model.h"
#include "widgets/timeline/strip.h"

namespace calltune {

/// A strip with one row a species and their names in the left margin. It scrolls when the rows do not fit.
class SpeciesStrip : public Strip
{
public:
    void setModel(LaneModel* model);
    LaneModel* model() const { return m_model; }

    /// Scrolls as little as shows the whole row.
    void reveal(int position);
    void scrollPages(double pages);

protected:
    explicit SpeciesStrip(TimelineState& state);

    virtual int rowCount() const = 0;
    virtual double rowHeight() const = 0;
    /// The row whose name stands at a point of the left margin, or -1.
    virtual int nameAt(QPointF point) const { return rowAt(point.y()); }

    double topOf(int position) const;
    /// -1 where there is none.
    int rowAt(double y) const;
    /// The rows that reach into `part`: the first, and one past the last.
    std::pair<int, int> rowsIn(const QRect& part) const;
    /// Call when the number or height of the rows has changed.
    void updateRows();
    void scrollBy(double pixels);

    void dragged(const Drag& drag) override;
    void clicked(QPointF position) override;
    void doubleClicked(QPointF position) override;
    void wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers) override;
    int classAt(QPointF position) const override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

private:
    QPointer<LaneModel> m_model;
    QScrollBar* m_scrollBar;
};

} // namespace calltune

#pragma once

#include "widgets/timeline/segment_bar.h"
#include "widgets/timeline/species_strip.h"

namespace calltune {

/// One lane a species: raw and calibrated scores, the threshold, the truth, a detection list's floor, and a bar of
/// pseudo-labels.
class LanesStrip : public SpeciesStrip
{
public:
    explicit LanesStrip(TimelineState& state);

    /// The height at which every lane has room to spare.
    int comfortableHeight() const;

    SegmentBar barOf(int position) const;

private:
    int rowCount() const override { return model() ? model()->laneCount() : 0; }
    double rowHeight() const override;
    void drawContent(QPainter& painter, const QRect& part) override;
    void drawHeading(QPainter& painter, const Lane& lane, int position) const;
    void drawScores(QPainter& painter, const Lane& lane, int position) const;
    void drawTruth(QPainter& painter, const Lane& lane, const QRect& well) const;

    void dragged(const Drag& drag) override;
    void dragEnded() override;
    void clicked(QPointF position) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    QRect laneRect(int position) const;
    QRect pinRect(int position) const;
    int barHeight() const;
    /// What a drag from this point would take hold of.
    std::optional<SegmentBar::Grip> gripAt(QPointF point) const;
    /// Returns whether there is a segment under the point.
    bool selectSegmentAt(QPointF point);
    void setHoveredHeading(int position);

    int m_hoveredHeading = -1;
    struct SegmentDrag {
        int classIndex;
        std::optional<Span> from;
        Span to;
    };
    std::optional<SegmentDrag> m_segmentDrag;
};

} // namespace calltune

#pragma once

#include "widgets/timeline/species_strip.h"

namespace calltune {

/// One lane a species: raw and calibrated scores, the threshold, the truth, and a detection list's floor.
class LanesStrip : public SpeciesStrip
{
public:
    explicit LanesStrip(TimelineState& state);

    /// The height at which every lane has room to spare.
    int comfortableHeight() const;

private:
    int rowCount() const override { return model() ? model()->laneCount() : 0; }
    double rowHeight() const override;
    void drawContent(QPainter& painter, const QRect& part) override;
    void drawHeading(QPainter& painter, const Lane& lane, int position) const;
    void drawScores(QPainter& painter, const Lane& lane, int position) const;
    void drawTruth(QPainter& painter, const Lane& lane, const QRect& well) const;

    void clicked(QPointF position) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    QRect laneRect(int position) const;
    QRect pinRect(int position) const;
    void setHoveredHeading(int position);

    int m_hoveredHeading = -1;
};

} // namespace calltune

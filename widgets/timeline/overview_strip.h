#pragma once

#include "widgets/timeline/picture_strip.h"

namespace calltune {

/// The whole recording, with a frame around the visible part. Dragging the frame pans, dragging one of its sides
/// zooms, and a click elsewhere moves it there.
class OverviewStrip : public PictureStrip
{
public:
    explicit OverviewStrip(TimelineState& state);

private:
    enum class Grip { None, Start, End, Frame };

    Span shownSpan() const override { return state().whole(); }
    FrequencyScale shownScale() const override { return state().wholeScale(); }
    void drawContent(QPainter& painter, const QRect& part) override;
    void dragged(const Drag& drag) override;
    void clicked(QPointF position) override;
    void mouseMoveEvent(QMouseEvent* event) override;

    QRectF frameRect() const;
    Grip gripAt(QPointF position) const;

    Grip m_grip = Grip::None;
    double m_gripOffsetSeconds = 0; ///< From the pointer to the centre of the frame.
};

} // namespace calltune

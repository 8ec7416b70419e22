#pragma once

#include "widgets/timeline/lane_model.h"

#include <QRect>

#include <optional>

class QPainter;

namespace calltune {

/// The bar of pseudo-labels under one lane: how it looks, and what lies at a point of it.
struct SegmentBar {
    QRect rect;
    Span shown; ///< What `rect` spans.
    std::span<const LaneSegment> segments;

    /// A segment that is being drawn, or one of whose edges is being moved.
    struct Grip {
        std::optional<Span> from; ///< Unset for a new one.
        double anchorSeconds = 0; ///< The end that stays.

        Span to(double seconds) const { return {std::min(anchorSeconds, seconds), std::max(anchorSeconds, seconds)}; }
    };

    /// The work is bounded by the bar's width in pixels.
    void draw(QPainter& painter, const QColor& colour) const;
    /// With a little slack, since the bar is thin.
    bool contains(QPointF point) const { return rect.adjusted(0, -2, 0, 3).contains(point.toPoint()); }
    /// Null if none is within a few pixels.
    const LaneSegment* segmentAt(double x) const;
    /// What a drag from here takes hold of. Unset inside a segment, away from its edges.
    std::optional<Grip> gripAt(double x) const;

    double xOf(double seconds) const;
    double secondsAt(double x) const { return shown.start + (x - rect.left()) / rect.width() * shown.length(); }
};

} // namespace calltune

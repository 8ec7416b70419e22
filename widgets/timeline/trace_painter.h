#pragma once

#include "widgets/timeline/lane_model.h"

#include <QPainter>

namespace calltune {

/// Draws scores from 0 to 1 into a rectangle that stands for a span of time. The work is bounded by its width in
/// pixels.
class TracePainter
{
public:
    TracePainter(QPainter& painter, const QRectF& area, Span span, double pixelRatio);

    struct Style {
        QColor line;
        double lineWidth = 1;
        QColor fill; ///< Under the line; may be invalid.
    };

    /// Short frames become a curve, and anything else steps. Nothing is drawn across a gap.
    void draw(const Trace& trace, const Style& style);

    double yOf(double probability) const;

private:
    bool readsAsCurve(const Trace& trace) const;
    void drawCurve(const Trace& trace, const Style& style);
    void drawSteps(const Trace& trace, const Style& style);
    void fillPixels(double left, double top, double right, double bottom, const QColor& colour);

    QPainter& m_painter;
    QRectF m_area;
    Span m_span;
    double m_pixelRatio;
};

} // namespace calltune

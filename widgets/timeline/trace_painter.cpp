#include "widgets/timeline/trace_painter.h"

#include "widgets/timeline/trace_columns.h"

#include <cmath>

namespace calltune {

TracePainter::TracePainter(QPainter& painter, const QRectF& area, Span span, double pixelRatio)
    : m_painter(painter), m_area(area), m_span(span), m_pixelRatio(pixelRatio)
{
}

void TracePainter::draw(const Trace& trace, const Style& style)
{
    if (readsAsCurve(trace))
        drawCurve(trace, style);
    else
        drawSteps(trace, style);
}

double TracePainter::yOf(double probability) const
{
    return m_area.bottom() - std::clamp(probability, 0.0, 1.0) * m_area.height();
}

bool TracePainter::readsAsCurve(const Trace& trace) const
{
    constexpr double longestFrameSeconds = 0.99;
    constexpr double leastPixelsPerFrame = 2.5;
    if (trace.windows.size() < 2)
        return false;
    const double hopSeconds =
        (trace.windows.back().start - trace.windows.front().start) / double(trace.windows.size() - 1);
    return hopSeconds < longestFrameSeconds && hopSeconds / m_span.length() * m_area.width() >= leastPixelsPerFrame;
}

void TracePainter::drawCurve(const Trace& trace, const Style& style)
{
    const auto& windows = trace.windows;
    const auto pointAt = [&](double seconds, std::size_t i) {
        return QPointF(m_area.left() + (seconds - m_span.start) / m_span.length() * m_area.width(),
                       yOf(trace.probabilities[i]));
    };
    const auto joinsNext = [&](std::size_t i) {
        return i + 1 < windows.size() && windows[i + 1].start - windows[i].end < windows[i].length() / 2;
    };
    // Separate lines take a hundredth of the time of one wide polyline.
    QList<QLineF> lines;
    for (std::size_t i = 0; i < windows.size(); ++i) {
        const QPointF centre = pointAt(windows[i].centre(), i);
        if (i == 0 || !joinsNext(i - 1))
            lines.append({pointAt(windows[i].start, i), centre});
        lines.append({centre, joinsNext(i) ? pointAt(windows[i + 1].centre(), i + 1) : pointAt(windows[i].end, i)});
    }
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(style.line, style.lineWidth, Qt::SolidLine, Qt::SquareCap));
    m_painter.drawLines(lines);
    m_painter.restore();
}

void TracePainter::drawSteps(const Trace& trace, const Style& style)
{
    const int count = std::max(1, qRound(m_area.width()));
    const auto columns = traceColumns(trace, m_span, count);
    const double thickness = std::max(1.0, std::round(style.lineWidth * m_pixelRatio)) / m_pixelRatio;
    for (int first = 0, end = 0; first < count; first = end) {
        const Extent extent = columns[first];
        while (end < count && columns[end] == extent)
            ++end;
        if (extent.isEmpty())
            continue;
        const double left = m_area.left() + first;
        const double right = m_area.left() + end;
        const auto stroke = [&](double to, float low, float high) {
            fillPixels(left, yOf(high) - thickness / 2, to, yOf(low) + thickness / 2, style.line);
        };
        if (style.fill.isValid())
            fillPixels(left, yOf(extent.low), right, m_area.bottom(), style.fill);
        stroke(right, extent.low, extent.high);
        if (const Extent before = first > 0 ? columns[first - 1] : Extent();
            !before.isEmpty() && (before.high < extent.low || before.low > extent.high))
            stroke(left + 1, std::min(extent.low, before.high), std::max(extent.high, before.low));
    }
}

void TracePainter::fillPixels(double left, double top, double right, double bottom, const QColor& colour)
{
    const auto snapped = [this](double y) { return std::floor(y * m_pixelRatio + 0.5) / m_pixelRatio; };
    m_painter.fillRect(QRectF(QPointF(left, snapped(top)), QPointF(right, snapped(bottom))), colour);
}

} // namespace calltune

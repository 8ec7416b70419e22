#include "widgets/timeline/overview_strip.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/axis_text.h"

namespace calltune {

OverviewStrip::OverviewStrip(TimelineState& state) : PictureStrip(state)
{
    setObjectName("overview");
    setAccessibleName(tr("Overview of the recording"));
}

void OverviewStrip::drawContent(QPainter& painter, const QRect&)
{
    const Theme& theme = Theme::current();
    const QRectF plot = plotRect();
    painter.fillRect(plot, theme.window);
    drawPicture(painter, *this);

    painter.setFont(scaledFont(0.88));
    painter.setPen(theme.faintText);
    const double seconds = state().whole().end;
    painter.drawText(QRectF(0, 0, plot.left() - 8, height()), Qt::AlignRight | Qt::AlignVCenter,
                     tr("All %1").arg(timeText(seconds, seconds < 10 ? 1 : 0)));

    const QRectF frame = frameRect();
    if (state().hasAudio()) {
        const QColor veil = withOpacity(Qt::black, 0.45);
        painter.fillRect(QRectF(plot.topLeft(), frame.bottomLeft()), veil);
        painter.fillRect(QRectF(frame.topRight(), plot.bottomRight()), veil);
    } else {
        painter.fillRect(frame, theme.selection);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(!state().hasAudio() ? theme.accent : theme.dark ? theme.text : theme.accent.lighter(150), 2));
    painter.drawRoundedRect(frame.adjusted(1, 1, -1, -1), 2, 2);
}

QRectF OverviewStrip::frameRect() const
{
    constexpr int narrowest = 6;
    const int left = qRound(xOf(state().span().start));
    const int right = qRound(xOf(state().span().end));
    const int width = std::max(right - left, narrowest);
    return QRect((left + right - width) / 2, 0, width, height());
}

OverviewStrip::Grip OverviewStrip::gripAt(QPointF position) const
{
    constexpr int reach = 4;
    const QRectF frame = frameRect();
    const bool hasSides = frame.width() > 4 * reach;
    if (hasSides && std::abs(position.x() - frame.left()) <= reach)
        return Grip::Start;
    if (hasSides && std::abs(position.x() - frame.right()) <= reach)
        return Grip::End;
    return frame.adjusted(-reach, 0, reach, 0).contains(position) ? Grip::Frame : Grip::None;
}

void OverviewStrip::dragged(const Drag& drag)
{
    const Span span = state().span();
    if (drag.previous == drag.start) {
        m_grip = gripAt(drag.start);
        m_gripOffsetSeconds = m_grip == Grip::Frame ? span.centre() - secondsAt(drag.start.x()) : 0;
    }
    const double seconds = secondsAt(drag.position.x());
    const double pixelSeconds = secondsAt(1) - secondsAt(0);
    if (m_grip == Grip::Start)
        state().setSpan({std::max(0.0, std::min(seconds, span.end - pixelSeconds)), span.end});
    else if (m_grip == Grip::End)
        state().setSpan({span.start, std::min(state().whole().end, std::max(seconds, span.start + pixelSeconds))});
    else
        state().panTime(seconds + m_gripOffsetSeconds - span.centre());
}

void OverviewStrip::clicked(QPointF position)
{
    if (!isInLeftMargin(position))
        state().panTime(secondsAt(position.x()) - state().span().centre());
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton) {
        const Grip grip = gripAt(event->position());
        setCursor(grip == Grip::None ? Qt::ArrowCursor : grip == Grip::Frame ? Qt::OpenHandCursor : Qt::SizeHorCursor);
    }
    PictureStrip::mouseMoveEvent(event);
}

} // namespace calltune

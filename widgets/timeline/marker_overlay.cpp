#include "widgets/timeline/marker_overlay.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/spectrogram_strip.h"

namespace calltune {

MarkerOverlay::MarkerOverlay(const TimelineState& state, const Strip& overview, const SpectrogramStrip& spectrogram,
                             const Strip& timeAxis, QWidget* parent)
    : QWidget(parent), m_state(state), m_overview(overview), m_spectrogram(spectrogram), m_timeAxis(timeAxis)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&state, &TimelineState::spanChanged, this, [this] { update(); });
    connect(&state, &TimelineState::cursorMoved, this, [this] { update(m_cursorRegion + regionAt(m_state.cursor())); });
    connect(&state, &TimelineState::playheadMoved, this,
            [this] { update(m_playheadRegion + regionAt(m_state.playhead())); });
    connect(&state, &TimelineState::selectionChanged, this, [this] { update(markedRect()); });
}

void MarkerOverlay::paintEvent(QPaintEvent*)
{
    m_cursorRegion = regionAt(m_state.cursor());
    m_playheadRegion = regionAt(m_state.playhead());
    QPainter painter(this);
    drawMarkers(painter);
}

void MarkerOverlay::drawMarkers(QPainter& painter) const
{
    if (m_state.recording().seconds <= 0)
        return;
    drawSelection(painter);

    // A light core in a dark rim shows on every colour map and in both themes.
    const auto drawLine = [&](const QRect& line, const QColor& core) {
        painter.fillRect(line, withOpacity(Qt::black, 0.4));
        painter.fillRect(line.adjusted(1, 0, -1, 0), core);
    };
    if (const QRect line = linesAt(m_state.cursor())[0];
        !line.isEmpty() && m_state.cursor() > 0 && !m_state.selection())
        drawLine(line, QColor(0x8fd0ff));
    for (const QRect& line : linesAt(m_state.playhead()))
        if (!line.isEmpty())
            drawLine(line, Qt::white);
}

void MarkerOverlay::drawSelection(QPainter& painter) const
{
    const auto selection = m_state.selection();
    if (!selection)
        return;
    const Theme& theme = Theme::current();
    const QRect marked = markedRect();
    const QPoint origin = m_spectrogram.mapTo(parentWidget(), QPoint());
    const QRect spectrogram = m_spectrogram.plotRect().translated(origin);
    QRect box = m_spectrogram.rectOf(selection->span, selection->band).toRect().translated(origin);
    box.setWidth(std::max(box.width(), 2));

    painter.fillRect(QRect(QPoint(box.left(), spectrogram.bottom() + 1), QPoint(box.right(), marked.bottom())) & marked,
                     withOpacity(theme.text, 0.12));
    if (!m_state.hasAudio())
        return;
    painter.save();
    painter.setClipRect(spectrogram, Qt::IntersectClip);
    painter.fillRect(box, withOpacity(Qt::white, 0.16));
    painter.setPen(withOpacity(Qt::black, 0.5));
    painter.drawRect(QRectF(box).adjusted(-0.5, -0.5, 0.5, 0.5));
    painter.setPen(Qt::white);
    painter.drawRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5));
    painter.restore();
}

QRect MarkerOverlay::markedRect() const
{
    const QRect plot = m_spectrogram.plotRect();
    const QPoint origin = m_spectrogram.mapTo(parentWidget(), QPoint());
    const int top = origin.y() + (m_state.hasAudio() ? 0 : plot.height());
    return {origin.x() + plot.left(), top, plot.width(), m_timeAxis.y() - top};
}

std::array<QRect, 2> MarkerOverlay::linesAt(std::optional<double> seconds) const
{
    if (!seconds)
        return {};
    const auto line = [&](const Strip& strip, const QRect& across) {
        return QRect(strip.x() + int(strip.xOf(*seconds)) - 1, across.top(), 3, across.height());
    };
    const bool inView = *seconds >= m_state.span().start && *seconds <= m_state.span().end;
    return {inView ? line(m_timeAxis, markedRect()) : QRect(), line(m_overview, m_overview.geometry())};
}

QRegion MarkerOverlay::regionAt(std::optional<double> seconds) const
{
    const auto lines = linesAt(seconds);
    return QRegion(lines[0]) + lines[1];
}

} // namespace calltune

#include "widgets/review/clip_view.h"

#include "widgets/review/verdict_look.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/axis_ticks.h"

#include <QPainter>

namespace calltune {

ClipView::ClipView(QWidget* parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ClipView::setClip(ShownClip clip)
{
    if (clip.picture.cacheKey() != m_clip.picture.cacheKey())
        m_scaled = {};
    m_clip = std::move(clip);
    setAccessibleDescription(QStringList{m_clip.title, m_clip.caption, m_clip.emptyText}.join(' '));
    update();
}

void ClipView::setPlayhead(std::optional<double> seconds)
{
    for (const std::optional<double> place : {std::exchange(m_playhead, seconds), seconds}) {
        if (place && !m_clip.picture.isNull())
            update(xOf(*place) - 1, 0, 3, height());
    }
}

QRect ClipView::pictureRect() const
{
    return rect().adjusted(0, fontMetrics().height() + 4, 0, 0);
}

int ClipView::xOf(double seconds) const
{
    return qRound(width() * std::clamp((seconds - m_clip.pictured.start) / m_clip.pictured.length(), 0.0, 1.0));
}

void ClipView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    const QRect area = pictureRect();
    QPainter painter(this);
    paintHeader(painter);
    if (m_clip.picture.isNull()) {
        painter.fillRect(area, theme.window);
        painter.setPen(theme.faintText);
        painter.drawText(area.adjusted(10, 4, -10, -4), Qt::AlignCenter | Qt::TextWordWrap, m_clip.emptyText);
    } else {
        if (const QSize size = area.size() * devicePixelRatioF(); m_scaled.size() != size)
            m_scaled = QPixmap::fromImage(m_clip.picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        painter.drawPixmap(area, m_scaled);
        const QColor shade = withOpacity(Qt::black, 0.5);
        painter.fillRect(0, area.top(), xOf(m_clip.played.start), area.height(), shade);
        painter.fillRect(xOf(m_clip.played.end), area.top(), width(), area.height(), shade);
        if (m_clip.window.length() < m_clip.played.length()) {
            painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
            for (const double seconds : {m_clip.window.start, m_clip.window.end})
                painter.drawLine(xOf(seconds), area.top(), xOf(seconds), area.bottom());
        }
        paintFrequencies(painter);
        if (m_playhead)
            painter.fillRect(xOf(*m_playhead), area.top(), 1, area.height(), Qt::white);
    }
    if (const int size = 3 * fontMetrics().height() / 2; m_clip.verdict)
        paintVerdictBadge(painter, QRectF(area.right() - size - 4, area.top() + 5, size, size), *m_clip.verdict);
}

void ClipView::paintHeader(QPainter& painter) const
{
    QRect line(0, 0, width(), fontMetrics().height() + 2);
    const QString title = fontMetrics().elidedText(m_clip.title, Qt::ElideMiddle, line.width());
    painter.setPen(Theme::current().text);
    painter.drawText(line, Qt::AlignVCenter, title);
    line.setLeft(fontMetrics().horizontalAdvance(title) + 12);
    painter.setPen(Theme::current().faintText);
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                     fontMetrics().elidedText(m_clip.caption, Qt::ElideLeft, line.width()));
}

void ClipView::paintFrequencies(QPainter& painter) const
{
    const QRect area = pictureRect();
    QFont small = font();
    small.setPointSizeF(0.8 * small.pointSizeF());
    painter.setFont(small);
    painter.setPen(withOpacity(Qt::white, 0.85));
    const int lineHeight = painter.fontMetrics().height();
    for (const double hz : frequencyTicks(m_clip.scale, 2.0 * lineHeight / std::max(1, area.height()))) {
        const int y = area.bottom() - qRound(m_clip.scale.positionOf(hz) * area.height());
        const QString text = frequencyText(hz);
        const QRect tag(3, y - lineHeight / 2, painter.fontMetrics().horizontalAdvance(text) + 6, lineHeight);
        if (!area.adjusted(0, 3, 0, -3).contains(tag))
            continue;
        painter.drawLine(0, y, 2, y);
        painter.fillRect(tag, withOpacity(Qt::black, 0.55));
        painter.drawText(tag, Qt::AlignCenter, text);
    }
}

void ClipView::mousePressEvent(QMouseEvent* /*event*/)
{
    emit clicked();
}

} // namespace calltune

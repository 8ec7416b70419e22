#include "widgets/timeline/strip.h"

#include "widgets/theme/theme.h"

namespace calltune {

/// Puts `drawContent` into the plot's layers, under the axes.
class Strip::Content : public QCPLayerable
{
public:
    explicit Content(Strip& strip) : QCPLayerable(&strip, "main"), m_strip(strip) {}

private:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override
    {
        painter->setClipRect(m_strip.rect());
        m_strip.drawContent(*painter, m_strip.rect());
    }

    Strip& m_strip;
};

Strip::Strip(TimelineState& state) : m_state(state)
{
    new Content(*this);
    layer("overlay")->setMode(QCPLayer::lmLogical); // Leaves one buffer.
    setPlottingHint(QCP::phCacheLabels, false);
    setFocusPolicy(Qt::NoFocus);
    axisRect()->setAutoMargins(QCP::msNone);
    axisRect()->setMinimumSize(1, 1);
    for (auto* axis : {xAxis, yAxis}) {
        axis->setVisible(false);
        axis->grid()->setVisible(false);
        axis->setBasePen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLength(0, 4);
        axis->setTickLabelPadding(3);
    }
    connect(&state, &TimelineState::spanChanged, this, [this] { invalidate(); });
}

QRect Strip::plotRect() const
{
    const int lineHeight = fontMetrics().height();
    return rect().adjusted(std::min(9 * lineHeight, width() / 4), 0, -lineHeight, 0);
}

double Strip::xOf(double seconds) const
{
    const QRect plot = plotRect();
    // Painting far outside the widget would overflow the painter's fixed-point numbers.
    return plot.left() + std::clamp((seconds - shownSpan().start) / shownSpan().length(), -2.0, 3.0) * plot.width();
}

double Strip::secondsAt(double x) const
{
    const QRect plot = plotRect();
    return shownSpan().start + (x - plot.left()) / std::max(1, plot.width()) * shownSpan().length();
}

void Strip::paintOn(QCPPainter& painter)
{
    prepare();
    toPainter(&painter);
}

QFont Strip::scaledFont(double factor) const
{
    QFont scaled = font();
    scaled.setPixelSize(qRound(fontInfo().pixelSize() * factor));
    return scaled;
}

void Strip::invalidate()
{
    m_stale = true;
    update();
}

void Strip::invalidate(const QRect& part)
{
    m_staleParts += part & rect();
    update(part);
}

void Strip::drawNotice(QPainter& painter, const QString& text) const
{
    painter.setFont(scaledFont(0.92));
    painter.setPen(Theme::current().faintText);
    painter.drawText(plotRect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void Strip::prepare()
{
    const Theme& theme = Theme::current();
    setBackground(theme.panel);
    axisRect()->setMargins({plotRect().left(), 0, width() - 1 - plotRect().right(), 0});
    xAxis->setRange(shownSpan().start, shownSpan().end);
    for (auto* axis : {xAxis, yAxis}) {
        axis->setTickPen(QPen(withOpacity(theme.faintText, 0.7)));
        axis->setTickLabelColor(theme.faintText);
        axis->setTickLabelFont(scaledFont(0.88));
    }
    prepareAxes();
}

void Strip::redrawPart(const QRect& part)
{
    QCPAbstractPaintBuffer& buffer = *mPaintBuffers.first();
    {
        const std::unique_ptr<QCPPainter> painter(buffer.startPainting());
        painter->setClipRect(part);
        painter->fillRect(part, Theme::current().panel);
        drawContent(*painter, part);
    }
    buffer.donePainting();
}

void Strip::paintEvent(QPaintEvent* event)
{
    // The plot reads the ratio only once, but a window may move to another screen.
    if (bufferDevicePixelRatio() != devicePixelRatio()) {
        setBufferDevicePixelRatio(devicePixelRatio());
        m_stale = true;
    }
    if (std::exchange(m_stale, false)) {
        prepare();
        // A replot would ask for another paint event after this one.
        setAttribute(Qt::WA_UpdatesDisabled);
        replot(rpQueuedRefresh);
        setAttribute(Qt::WA_UpdatesDisabled, false);
    } else {
        for (const QRect& part : m_staleParts)
            redrawPart(part);
    }
    m_staleParts = {};
    QCustomPlot::paintEvent(event);
}

void Strip::resizeEvent(QResizeEvent*)
{
    setViewport(rect());
    invalidate();
}

void Strip::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        invalidate();
    QCustomPlot::changeEvent(event);
}

void Strip::dragged(const Drag& drag)
{
    m_state.panTime(secondsAt(drag.previous.x()) - secondsAt(drag.position.x()));
}

void Strip::clicked(QPointF position)
{
    if (isInLeftMargin(position))
        return;
    m_state.setSelection({});
    m_state.setCursor(secondsAt(position.x()));
}

void Strip::doubleClicked(QPointF position)
{
    if (isInLeftMargin(position))
        return;
    m_state.setCursor(secondsAt(position.x()));
    emit m_state.playRequested(m_state.cursor());
}

void Strip::wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers)
{
    const Span span = m_state.span();
    if (modifiers.testFlag(Qt::ShiftModifier))
        m_state.panTime(-notches * span.length() / 10);
    else
        m_state.zoomTime(zoomFactor(notches), std::clamp(secondsAt(position.x()), span.start, span.end));
}

void Strip::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton) {
        event->ignore();
        return;
    }
    m_press = Drag{event->position(), event->position(), event->position(), event->button()};
    m_dragging = false;
}

void Strip::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF position = event->position();
    // A dialog that opens during a drag takes the release.
    if (m_press && !event->buttons().testFlag(m_press->button))
        m_press.reset();
    if (m_press) {
        constexpr int clickSlackPixels = 4;
        m_dragging |= (position - m_press->start).manhattanLength() > clickSlackPixels;
        if (m_dragging) {
            m_press->previous = std::exchange(m_press->position, position);
            m_press->modifiers = event->modifiers();
            dragged(*m_press);
        }
    }
    if (m_state.recording().seconds > 0 && plotRect().contains(position.toPoint()))
        emit m_state.hovered(secondsAt(position.x()), hzAt(position), classAt(position));
    else
        emit m_state.hoverLeft();
}

void Strip::mouseReleaseEvent(QMouseEvent* event)
{
    if (const auto press = std::exchange(m_press, {}); press && !m_dragging && event->button() == Qt::LeftButton)
        clicked(press->start);
    else if (press && m_dragging)
        dragEnded();
}

void Strip::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_press.reset();
    if (event->button() == Qt::LeftButton)
        doubleClicked(event->position());
}

void Strip::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    // A sideways turn means what Shift means.
    if (std::abs(notches.x()) > std::abs(notches.y()))
        wheeled(event->position(), notches.x(), event->modifiers() | Qt::ShiftModifier);
    else
        wheeled(event->position(), notches.y(), event->modifiers());
}

void Strip::contextMenuEvent(QContextMenuEvent* event)
{
    emit m_state.menuRequested(event->globalPos());
}

void Strip::leaveEvent(QEvent*)
{
    emit m_state.hoverLeft();
}

} // namespace calltune

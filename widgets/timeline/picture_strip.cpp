#include "widgets/timeline/picture_strip.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/colour_map.h"

namespace calltune {

PictureStrip::PictureStrip(TimelineState& state) : Strip(state)
{
    connect(&state, &TimelineState::recordingChanged, this, [this] {
        m_asked.reset();
        setPicture({});
    });
    connect(&state, &TimelineState::spanChanged, this, &PictureStrip::askForPicture);
    connect(&state, &TimelineState::displayChanged, this, [this] {
        recolour();
        askForPicture();
    });
}

PictureRequest PictureStrip::wantedPicture() const
{
    const int width = qRound(plotRect().width() * devicePixelRatio());
    if (!state().hasAudio() || width <= 0)
        return {};

    // On a grid fixed to the recording, a pixel covers the same sound however far the view is panned, so nothing
    // shimmers. The margin is what a pan shows before the next picture is there.
    const double pixelSeconds = shownSpan().length() / width;
    const int margin = width / 10;
    const double first = std::max(0.0, std::round(shownSpan().start / pixelSeconds) - margin);
    const double end = std::min(std::ceil(state().whole().end / pixelSeconds - 1e-6),
                                std::round(shownSpan().end / pixelSeconds) + margin);
    const auto& recording = state().recording();
    return {{first * pixelSeconds, end * pixelSeconds},
            shownScale(),
            int(end - first),
            qRound(height() * devicePixelRatio()),
            state().display().fftSizeFor(recording.sampleRate),
            state().display().channelFor(recording.channels)};
}

void PictureStrip::setPicture(const Picture& picture)
{
    m_picture = picture;
    recolour();
}

double PictureStrip::yOf(double hz) const
{
    return std::clamp(1 - shownScale().positionOf(hz), -2.0, 3.0) * height();
}

void PictureStrip::drawPicture(QPainter& painter, PictureStrip& source) const
{
    const PictureRequest& has = source.m_picture.request;
    const FrequencyScale scale = shownScale();
    const Span span{std::max(has.span.start, shownSpan().start), std::min(has.span.end, shownSpan().end)};
    const Band band{std::max(has.scale.band.lowHz, scale.band.lowHz),
                    std::min(has.scale.band.highHz, scale.band.highHz)};
    if (has.isEmpty() || has.scale.axis != scale.axis || span.length() <= 0 || band.isEmpty())
        return;
    if (source.m_image.isNull())
        source.m_image = colourPicture(source.m_picture, state().display(), Theme::current().window);

    const auto pixelOf = [&](double seconds, double hz) {
        return QPointF((seconds - has.span.start) / has.span.length() * has.width,
                       (1 - has.scale.positionOf(hz)) * has.height);
    };
    const QRectF to(QPointF(xOf(span.start), yOf(band.highHz)), QPointF(xOf(span.end), yOf(band.lowHz)));
    QRectF from(pixelOf(span.start, band.highHz), pixelOf(span.end, band.lowHz));
    // A picture made for this view is copied pixel for pixel.
    if (const QSizeF excess = from.size() - to.size() * devicePixelRatio();
        std::abs(excess.width()) < 1 && std::abs(excess.height()) < 1)
        from = QRect(from.topLeft().toPoint(), from.size().toSize());
    painter.drawImage(to, source.m_image, from);
}

bool PictureStrip::coversView() const
{
    const PictureRequest& has = m_picture.request;
    return has.scale == shownScale() && has.span.overlap(shownSpan()) > shownSpan().length() * 0.9999;
}

void PictureStrip::askForPicture()
{
    const auto wanted = wantedPicture();
    if (std::exchange(m_asked, wanted) != wanted)
        onPictureWanted(wanted);
}

void PictureStrip::recolour()
{
    m_image = {};
    invalidate();
}

void PictureStrip::paintEvent(QPaintEvent* event)
{
    // No event tells of a move to a screen with another pixel ratio.
    askForPicture();
    Strip::paintEvent(event);
}

void PictureStrip::resizeEvent(QResizeEvent* event)
{
    Strip::resizeEvent(event);
    askForPicture();
}

void PictureStrip::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        recolour();
    Strip::changeEvent(event);
}

} // namespace calltune

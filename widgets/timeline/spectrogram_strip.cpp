#include "widgets/timeline/spectrogram_strip.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/axis_ticks.h"

namespace calltune {
namespace {

/// Boxes lie on the spectrogram, not on the theme's background, so their colours must be light in either theme.
QColor boxColour(const LabelBox& box, float leastLightness = 0.6f)
{
    const QColor colour = box.colour.isValid() ? box.colour : Theme::current().speciesColour(-1);
    return QColor::fromHslF(colour.hslHueF(), colour.hslSaturationF(), std::max(colour.lightnessF(), leastLightness));
}

} // namespace

SpectrogramStrip::SpectrogramStrip(TimelineState& state, PictureStrip& overview)
    : PictureStrip(state), m_overview(overview)
{
    setObjectName("spectrogram");
    setAccessibleName(tr("Spectrogram"));
    yAxis->setRange(0, 1);
    yAxis->setTicker(m_ticker);
    connect(&state, &TimelineState::recordingChanged, this, [this] { m_problem.clear(); });
}

void SpectrogramStrip::setLabelBoxes(std::vector<LabelBox> boxes)
{
    m_boxes = std::move(boxes);
    invalidate();
}

void SpectrogramStrip::setProblem(const QString& message)
{
    m_problem = message;
    invalidate();
}

QRectF SpectrogramStrip::rectOf(Span span, Band band) const
{
    // What reaches past the recording's frequencies ends at the edge, where its outline shows.
    const Band whole = state().wholeScale().band;
    const bool full = band.isEmpty() || !state().hasAudio();
    const double top = full ? 0 : yOf(std::clamp(band.highHz, whole.lowHz, whole.highHz));
    const double bottom = full ? height() : yOf(std::clamp(band.lowHz, whole.lowHz, whole.highHz));
    return {QPointF(xOf(span.start), top), QPointF(xOf(span.end), bottom)};
}

void SpectrogramStrip::prepareAxes()
{
    yAxis->setVisible(state().hasAudio());
    m_ticker->clear();
    const auto scale = shownScale();
    for (const double hz : frequencyTicks(scale, std::min(0.9, 1.7 * fontMetrics().height() / std::max(1, height()))))
        m_ticker->addTick(scale.positionOf(hz), frequencyText(hz, 6));
}

void SpectrogramStrip::drawContent(QPainter& painter, const QRect&)
{
    if (!state().hasAudio()) {
        drawNotice(painter, tr("No audio for this recording"));
        return;
    }
    painter.setClipRect(plotRect());
    painter.fillRect(plotRect(), Theme::current().window);
    if (!m_problem.isEmpty()) {
        drawNotice(painter, m_problem);
        return;
    }
    if (!coversView())
        drawPicture(painter, m_overview);
    drawPicture(painter, *this);
    // White silence needs an edge on a white panel.
    if (state().display().colourMap == ColourMap::Grey) {
        painter.setPen(Theme::current().line);
        painter.drawRect(plotRect().adjusted(0, 0, -1, -1));
    }
    drawBoxes(painter);
}

void SpectrogramStrip::drawBoxes(QPainter& painter) const
{
    painter.setFont(scaledFont(0.85));
    std::vector<const LabelBox*> named;
    for (const LabelBox& box : m_boxes) {
        if (box.span.overlap(shownSpan()) < 0)
            continue;
        const QRect outline = rectOf(box.span, box.band).toRect().adjusted(0, 1, 0, -1);
        constexpr int narrowest = 4;
        if (outline.width() < narrowest) {
            painter.fillRect(outline.left(), outline.top(), std::max(1, outline.width()), outline.height(),
                             withOpacity(boxColour(box), box.present ? 0.8 : 0.35));
            continue;
        }
        // A dark rim keeps the outline clear over loud sound.
        painter.setPen(QPen(withOpacity(Qt::black, 0.3), 4, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        painter.drawRect(outline);
        painter.setPen(QPen(boxColour(box), 2, box.present ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap, Qt::MiterJoin));
        painter.drawRect(outline);
        named.push_back(&box);
    }
    QRegion taken;
    // Many names would hide the calls, and then each species has its name once.
    constexpr std::size_t mostNames = 8;
    QSet<std::pair<QString, bool>> shown;
    for (const LabelBox* box : named) {
        const std::pair key(box->name, box->present);
        if ((named.size() <= mostNames || !shown.contains(key)) && drawBoxName(painter, *box, taken))
            shown << key;
    }
}

bool SpectrogramStrip::drawBoxName(QPainter& painter, const LabelBox& box, QRegion& taken) const
{
    constexpr int padding = 4;
    const QRect outline = rectOf(box.span, box.band).toRect() & plotRect();
    const QFontMetrics metrics = painter.fontMetrics();
    if (box.name.isEmpty() || outline.width() < 1.5 * metrics.height())
        return false;

    // A name stands on its box, and may overhang it a little. Inside, where there is no room above, it may not.
    const bool above = outline.top() >= metrics.height();
    const int room = std::min(above ? 3 * outline.width() : outline.width(), plotRect().right() - outline.left());
    const QString text =
        metrics.elidedText(box.present ? box.name : tr("not %1").arg(box.name), Qt::ElideRight, room - 2 * padding);
    if (text.size() < std::min<qsizetype>(box.name.size(), 5))
        return false;
    QRect tag(outline.left() + (above ? -1 : 1), outline.top() + (above ? -metrics.height() : 2),
              metrics.horizontalAdvance(text) + 2 * padding, metrics.height());
    while (taken.intersects(tag))
        tag.translate(0, tag.height());
    if (tag.bottom() > std::min(outline.bottom(), outline.top() + height() / 3))
        return false;
    taken += tag;
    painter.fillRect(tag, withOpacity(Qt::black, 0.8));
    painter.setPen(boxColour(box, 0.75f));
    painter.drawText(tag, Qt::AlignCenter | Qt::TextSingleLine, text);
    return true;
}

void SpectrogramStrip::dragged(const Drag& drag)
{
    const bool pans = drag.button == Qt::MiddleButton;
    if (pans || isInLeftMargin(drag.start)) {
        state().panFrequency(positionAt(drag.previous.y()) - positionAt(drag.position.y()));
        if (pans)
            PictureStrip::dragged(drag);
        return;
    }

    const QRectF area = QRectF(drag.start, drag.position).normalized();
    const Span span{std::max(secondsAt(area.left()), shownSpan().start),
                    std::min(secondsAt(area.right()), shownSpan().end)};
    // A level drag means a stretch of time, not a sliver of frequencies.
    constexpr int levelPixels = 10;
    const bool allFrequencies =
        area.height() < levelPixels || drag.modifiers.testFlag(Qt::ShiftModifier) || !state().hasAudio();
    state().setSelection({{span, allFrequencies ? Band() : Band{hzAt(area.bottomLeft()), hzAt(area.topLeft())}}});
    state().setCursor(span.start);
}

void SpectrogramStrip::clicked(QPointF position)
{
    PictureStrip::clicked(position);
    if (const int classIndex = classAt(position); classIndex >= 0)
        emit state().speciesClicked(classIndex);
}

void SpectrogramStrip::doubleClicked(QPointF position)
{
    if (isInLeftMargin(position))
        state().setBand({});
    PictureStrip::doubleClicked(position);
}

void SpectrogramStrip::wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers)
{
    if (!isInLeftMargin(position) && !modifiers.testFlag(Qt::ControlModifier))
        PictureStrip::wheeled(position, notches, modifiers);
    else if (modifiers.testFlag(Qt::ShiftModifier))
        state().panFrequency(notches / 10);
    else
        state().zoomFrequency(zoomFactor(notches), positionAt(position.y()));
}

double SpectrogramStrip::hzAt(QPointF position) const
{
    return state().hasAudio() ? shownScale().hzAt(std::clamp(positionAt(position.y()), 0.0, 1.0)) : qQNaN();
}

int SpectrogramStrip::classAt(QPointF position) const
{
    if (!state().hasAudio() || isInLeftMargin(position))
        return -1;
    // The smallest box wins, or one inside another could never be reached.
    int classIndex = -1;
    double leastArea = qInf();
    for (const LabelBox& box : m_boxes) {
        if (!box.span.contains(secondsAt(position.x())))
            continue;
        const QRectF outline = rectOf(box.span, box.band);
        if (const double area = outline.width() * outline.height(); outline.contains(position) && area < leastArea) {
            leastArea = area;
            classIndex = box.classIndex;
        }
    }
    return classIndex;
}

} // namespace calltune

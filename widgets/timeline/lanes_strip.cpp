#include "widgets/timeline/lanes_strip.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/trace_painter.h"

namespace calltune {
namespace {

constexpr int laneGap = 4;
constexpr int truthBarHeight = 3;

void drawPin(QPainter& painter, QPointF centre, const QColor& colour, bool pinned)
{
    static const QPolygonF head{{-2, -5}, {2, -5}, {2, -1}, {4, 1.5}, {-4, 1.5}, {-2, -1}};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.rotate(pinned ? 0 : 45);
    painter.setPen(QPen(colour, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(pinned ? QBrush(colour) : QBrush());
    painter.drawPolygon(head);
    painter.drawLine(QLineF(0, 1.5, 0, 6));
    painter.restore();
}

/// One line, or two if the text is too wide and has a space or hyphen to break after. The second may be too wide.
QStringList splitToFit(const QString& text, const QFontMetrics& metrics, int width)
{
    if (metrics.horizontalAdvance(text) > width)
        for (auto i = text.size() - 1; i > 0; --i)
            if ((text[i - 1] == ' ' || text[i - 1] == '-') &&
                metrics.horizontalAdvance(text.first(i).trimmed()) <= width)
                return {text.first(i).trimmed(), text.sliced(i)};
    return {text};
}

void drawOverlayKey(QPainter& painter, const QString& name, const QRect& well, const QFont& font)
{
    painter.setFont(font);
    const QString text = "— " + painter.fontMetrics().elidedText(name, Qt::ElideMiddle, well.width() / 3);
    QRect place({}, painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(8, 0));
    place.moveTopRight(well.topRight() + QPoint(0, truthBarHeight + 2));
    painter.fillRect(place, withOpacity(Theme::current().window, 0.8));
    painter.setPen(Theme::current().text);
    painter.drawText(place, Qt::AlignCenter | Qt::TextSingleLine, text);
}

} // namespace

LanesStrip::LanesStrip(TimelineState& state) : SpeciesStrip(state)
{
    setObjectName("lanes");
    setAccessibleName(tr("Species lanes"));
}

int LanesStrip::comfortableHeight() const
{
    return rowCount() * (qRound(3.6 * fontMetrics().height()) + barHeight());
}

double LanesStrip::rowHeight() const
{
    const int line = fontMetrics().height();
    return std::clamp(height() / std::max(1, rowCount()), 2 * line + laneGap + barHeight(), 9 * line);
}

QRect LanesStrip::laneRect(int position) const
{
    return {0, int(topOf(position)), plotRect().right() + 1, int(rowHeight()) - laneGap};
}

int LanesStrip::barHeight() const
{
    const auto mode = model() ? model()->segmentMode() : LaneModel::Segments::None;
    return mode == LaneModel::Segments::Editable ? 10 : mode == LaneModel::Segments::Shown ? 5 : 0;
}

SegmentBar LanesStrip::barOf(int position) const
{
    const QRect plot = plotRect();
    return {{plot.left(), laneRect(position).bottom() + 1 - barHeight(), plot.width(), barHeight()},
            shownSpan(),
            barHeight() > 0 ? model()->segments(position) : std::span<const LaneSegment>()};
}

QRect LanesStrip::pinRect(int position) const
{
    const int size = fontMetrics().height();
    const QRect lane = laneRect(position);
    return {plotRect().left() - size - 2, lane.bottom() - size, size, size};
}

void LanesStrip::drawContent(QPainter& painter, const QRect& part)
{
    const auto [first, end] = rowsIn(part);
    for (int position = first; position < end; ++position) {
        const Lane lane = model()->lane(position);
        if (part.left() < plotRect().left())
            drawHeading(painter, lane, position);
        if (part.intersects(plotRect()))
            drawScores(painter, lane, position);
    }
}

void LanesStrip::drawHeading(QPainter& painter, const Lane& lane, int position) const
{
    const Theme& theme = Theme::current();
    QRect heading = laneRect(position);
    heading.setRight(plotRect().left() - 1);
    if (lane.selected)
        painter.fillRect(heading.adjusted(4, 0, 0, 0), withOpacity(theme.selection, 0.7));

    const bool hasPin = lane.pinned || position == m_hoveredHeading;
    if (hasPin)
        drawPin(painter, QRectF(pinRect(position)).center(), lane.pinned ? theme.text : theme.faintText, lane.pinned);

    const int width = heading.width() - 14;
    const bool isLong = QFontMetrics(scaledFont()).horizontalAdvance(lane.name) > width;
    painter.setFont(scaledFont(isLong ? 0.88 : 1));
    const int lineHeight = painter.fontMetrics().height();
    const int noteLines = lane.note.isEmpty() ? 0 : 1;
    const bool hasSpareLine = heading.height() >= (2 + noteLines) * lineHeight;
    const auto nameLines = hasSpareLine ? splitToFit(lane.name, painter.fontMetrics(), width) : QStringList{lane.name};

    QRect line(10, heading.center().y() + 1 - (int(nameLines.size()) + noteLines) * lineHeight / 2, width, lineHeight);
    const auto drawLine = [&](const QString& text, const QColor& colour) {
        const bool meetsPin = hasPin && line.bottom() > pinRect(position).top() + lineHeight / 3;
        painter.setPen(colour);
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, width - (meetsPin ? lineHeight : 0)));
        line.translate(0, lineHeight);
    };
    for (const QString& text : nameLines)
        drawLine(text, lane.colour);
    painter.setFont(scaledFont(0.85));
    drawLine(lane.note, theme.faintText);
}

void LanesStrip::drawScores(QPainter& painter, const Lane& lane, int position) const
{
    const Theme& theme = Theme::current();
    QRect well = laneRect(position);
    well.setLeft(plotRect().left());
    painter.save();
    painter.setClipRect(well, Qt::IntersectClip);
    painter.fillRect(well, theme.window);

    const Span span = shownSpan();
    TracePainter traces(painter, well.adjusted(0, truthBarHeight + 4, 0, -3 - barHeight()), span, devicePixelRatio());
    if (const double floor = model()->floor(position); floor >= 0) {
        QRect unknown = well;
        unknown.setTop(qRound(traces.yOf(floor)));
        painter.fillRect(unknown, withOpacity(theme.line, 0.45));
    }
    QPen dotted(withOpacity(theme.faintText, 0.75), 1, Qt::DotLine, Qt::FlatCap);
    dotted.setCosmetic(true);
    painter.setPen(dotted);
    const auto drawLevel = [&](double probability) {
        const int y = qRound(traces.yOf(probability));
        painter.drawLine(well.left(), y, well.right(), y);
    };
    if (model()->segmentMode() == LaneModel::Segments::Editable) {
        drawLevel(model()->segmentLevels(position).first);
        drawLevel(model()->segmentLevels(position).second);
    } else {
        drawLevel(model()->threshold());
    }

    // A curve needs the frames just outside the view to reach its edges.
    const double marginSeconds = 1;
    const Span range{span.start - marginSeconds, span.end + marginSeconds};
    const QString overlay = model()->overlayName();
    if (overlay.isEmpty())
        traces.draw(model()->trace(position, LaneModel::Stage::Raw, range), {withOpacity(theme.faintText, 0.6), 1, {}});
    else
        traces.draw(model()->overlayTrace(position, range), {theme.text, 1, {}});
    traces.draw(model()->trace(position, LaneModel::Stage::Calibrated, range),
                {lane.colour, 1.7, withOpacity(lane.colour, 0.18)});
    if (!overlay.isEmpty() && well.top() >= 0 && well.top() < rowHeight())
        drawOverlayKey(painter, overlay, well, scaledFont(0.85));
    drawTruth(painter, lane, well);
    barOf(position).draw(painter, lane.colour);
    painter.restore();
}

void LanesStrip::drawTruth(QPainter& painter, const Lane& lane, const QRect& well) const
{
    const Theme& theme = Theme::current();
    const auto markOf = [&](Span span) {
        const int left = qRound(xOf(span.start));
        return QRect(left, well.top() + 1, std::max(2, qRound(xOf(span.end)) - left), truthBarHeight) & well;
    };
    for (const Span span : lane.absent) {
        constexpr int dash = 4;
        const QRect bar = markOf(span);
        for (int x = bar.left(); x <= bar.right(); x += 2 * dash)
            painter.fillRect(QRect(x, bar.top(), dash, bar.height()) & bar, theme.faintText);
    }
    for (const Span span : lane.present)
        painter.fillRect(markOf(span), theme.text);
}

void LanesStrip::clicked(QPointF position)
{
    if (const int row = rowAt(position.y()); row >= 0 && pinRect(row).contains(position.toPoint()))
        emit state().pinToggled(classAt(position));
    else if (!selectSegmentAt(position))
        SpeciesStrip::clicked(position);
}

bool LanesStrip::selectSegmentAt(QPointF point)
{
    const int row = rowAt(point.y());
    const SegmentBar bar = row >= 0 ? barOf(row) : SegmentBar();
    const LaneSegment* segment = row >= 0 && bar.contains(point) ? bar.segmentAt(point.x()) : nullptr;
    if (segment == nullptr)
        return false;
    state().setCursor(secondsAt(point.x()));
    state().setSelection({{segment->span, {}}});
    emit state().speciesClicked(classAt(point));
    return true;
}

void LanesStrip::contextMenuEvent(QContextMenuEvent* event)
{

    if (const int classIndex = classAt(event->pos()); !selectSegmentAt(event->pos()) && classIndex >= 0)
        emit state().speciesClicked(classIndex);
    SpeciesStrip::contextMenuEvent(event);
}

std::optional<SegmentBar::Grip> LanesStrip::gripAt(QPointF point) const
{
    const int row = rowAt(point.y());
    if (row < 0 || model()->segmentMode() != LaneModel::Segments::Editable)
        return {};
    const SegmentBar bar = barOf(row);
    return bar.contains(point) ? bar.gripAt(point.x()) : std::nullopt;
}

void LanesStrip::dragged(const Drag& drag)
{
    // A drag that pans moves the segments under its start, so only its first step may take hold.
    const bool mayGrip = drag.button == Qt::LeftButton && (drag.previous == drag.start || m_segmentDrag);
    const std::optional<SegmentBar::Grip> grip = mayGrip ? gripAt(drag.start) : std::nullopt;
    m_segmentDrag.reset();
    if (!grip) {
        SpeciesStrip::dragged(drag);
        return;
    }
    // To the millisecond, which is finer than anyone can aim and reads better in an export.
    const auto tidy = [&](double seconds) {
        return std::clamp(std::round(seconds * 1000) / 1000, 0.0, state().whole().end);
    };
    const SegmentBar::Grip held{grip->from, grip->from ? grip->anchorSeconds : tidy(grip->anchorSeconds)};
    m_segmentDrag = {classAt(drag.start), held.from, held.to(tidy(secondsAt(drag.position.x())))};
    state().setSelection({{m_segmentDrag->to, {}}});
}

void LanesStrip::dragEnded()
{
    if (const auto drag = std::exchange(m_segmentDrag, {}); drag && drag->to.length() > 0)
        emit state().segmentDragged(drag -> classIndex, drag->from, drag->to);
}

void LanesStrip::mouseMoveEvent(QMouseEvent* event)
{
    setHoveredHeading(isInLeftMargin(event->position()) ? rowAt(event->position().y()) : -1);
    if (event->buttons() == Qt::NoButton) {
        const std::optional<SegmentBar::Grip> grip = gripAt(event->position());
        setCursor(!grip ? Qt::ArrowCursor : grip->from ? Qt::SizeHorCursor : Qt::CrossCursor);
    }
    SpeciesStrip::mouseMoveEvent(event);
}

void LanesStrip::leaveEvent(QEvent* event)
{
    setHoveredHeading(-1);
    SpeciesStrip::leaveEvent(event);
}

void LanesStrip::setHoveredHeading(int position)
{
    if (std::exchange(m_hoveredHeading, position) != position)
        invalidate({0, 0, plotRect().left(), height()});
}

} // namespace calltune

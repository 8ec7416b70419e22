#include "widgets/timeline/heat_map_strip.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/colour_map.h"

namespace calltune {
namespace {

/// Not the spectrogram's usual map, so that scores are not taken for sound.
const QList<QRgb>& scoreColours()
{
    static const auto colours = coloursOf(ColourMap::Viridis);
    return colours;
}

} // namespace

HeatMapStrip::HeatMapStrip(TimelineState& state) : SpeciesStrip(state)
{
    setObjectName("heatMap");
    setAccessibleName(tr("Heat map of all species"));
}

double HeatMapStrip::tallestRowHeight() const
{
    return 2.5 * fontMetrics().height();
}

double HeatMapStrip::fittingRowHeight() const
{
    const int filled = rowCount() > 0 ? model()->filledCount() : 0;
    return std::min(double(std::max(1, height())) / std::max(1, filled), tallestRowHeight());
}

double HeatMapStrip::rowHeight() const
{
    return std::max(m_chosenRowHeight, fittingRowHeight());
}

void HeatMapStrip::wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers)
{
    if (!modifiers.testFlag(Qt::ControlModifier)) {
        SpeciesStrip::wheeled(position, notches, modifiers);
        return;
    }
    const double anchorRow = (position.y() - topOf(0)) / rowHeight();
    const double chosen = std::min(rowHeight() / zoomFactor(notches), tallestRowHeight());
    m_chosenRowHeight = chosen > fittingRowHeight() ? chosen : 0;
    updateRows();
    scrollBy(topOf(0) + anchorRow * rowHeight() - position.y());
}

std::vector<std::pair<int, QRectF>> HeatMapStrip::namePlaces() const
{
    const double line = QFontMetrics(scaledFont(0.88)).height();
    auto [first, end] = rowsIn(rect());
    const bool crowded = rowHeight() < line;
    // Of rows too thin for their names the first get one, joined to its row by a line, above the legend.
    if (crowded)
        end = std::min(end, first + std::min(10, int(height() / line) - 4));
    std::vector<std::pair<int, QRectF>> places;
    for (int position = first; position < end; ++position)
        places.emplace_back(position, crowded ? QRectF(10, (position - first) * line, plotRect().left() - 28, line)
                                              : QRectF(10, topOf(position), plotRect().left() - 16, rowHeight()));
    return places;
}

int HeatMapStrip::nameAt(QPointF point) const
{
    for (const auto& [position, place] : namePlaces())
        if (point.y() >= place.top() && point.y() < place.bottom())
            return position;
    return -1;
}

void HeatMapStrip::drawContent(QPainter& painter, const QRect& part)
{
    if (rowCount() == 0)
        return;
    drawCells(painter, part & plotRect());
    if (part.left() < plotRect().left())
        drawNames(painter);
}

void HeatMapStrip::drawCells(QPainter& painter, const QRect& part) const
{
    const int columns = plotRect().width();
    if (part.isEmpty())
        return;
    QImage image(columns, part.height(), QImage::Format_RGB32);
    image.fill(Theme::current().panel);
    const QRgb unlisted = Theme::current().window.rgb();
    const QRgb* colours = scoreColours().constData();

    // A line of pixels pools the rows that start in it, or else repeats the row that reaches through it.
    const auto firstRowFrom = [&](int y) {
        return std::min(rowCount(), int(std::ceil((y - topOf(0)) / rowHeight() - 1e-9)));
    };
    std::vector<float> highest(columns);
    std::pair pooled(0, 0);
    for (int y = part.top(); y <= part.bottom() && y < topOf(rowCount()); ++y) {
        const int end = firstRowFrom(y + 1);
        const std::pair rows(std::min(firstRowFrom(y), end - 1), end);
        if (std::exchange(pooled, rows) != rows) {
            std::ranges::fill(highest, -1.0f);
            for (int position = rows.first; position < rows.second; ++position)
                model()->raiseToPeaks(highest, position, shownSpan());
        }
        std::ranges::transform(highest, reinterpret_cast<QRgb*>(image.scanLine(y - part.top())), [&](float score) {
            return score < 0 ? unlisted : colours[int(std::min(score, 1.0f) * 255)];
        });
    }
    painter.drawImage(QPoint(plotRect().left(), part.top()), image);
}

void HeatMapStrip::drawNames(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    painter.setFont(scaledFont(0.88));
    painter.setRenderHint(QPainter::Antialiasing);
    const bool crowded = rowHeight() < painter.fontMetrics().height();
    for (const auto& [position, place] : namePlaces()) {
        const Lane lane = model()->lane(position);
        if (lane.selected)
            painter.fillRect(place.adjusted(-6, 0, 2, 0), withOpacity(theme.selection, 0.7));
        painter.setPen(lane.colour);
        painter.drawText(place, Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(lane.name, Qt::ElideRight, int(place.width())));
        if (crowded) {
            painter.setPen(withOpacity(lane.colour, 0.6));
            painter.drawLine(QLineF(place.right() + 3, place.center().y(), plotRect().left() - 1,
                                    topOf(position) + rowHeight() / 2));
        }
    }
    if (crowded)
        drawLegend(painter);
}

void HeatMapStrip::drawLegend(QPainter& painter) const
{
    const int line = painter.fontMetrics().height();
    const QRect area(10, height() - 3 * line - 6, plotRect().left() - 20, 3 * line + 4);
    painter.setPen(Theme::current().faintText);
    painter.drawText(area, Qt::AlignTop, tr("%L1 species").arg(rowCount()));
    painter.drawText(area.translated(0, line), Qt::AlignTop, tr("Ctrl+wheel zooms"));
    painter.drawText(area, Qt::AlignBottom | Qt::AlignLeft, "0");
    painter.drawText(area, Qt::AlignBottom | Qt::AlignRight, "1");
    const QImage ramp(reinterpret_cast<const uchar*>(scoreColours().constData()), 256, 1, QImage::Format_RGB32);
    painter.drawImage(area.adjusted(line, area.height() - line + 3, -line, -3), ramp);
}

} // namespace calltune

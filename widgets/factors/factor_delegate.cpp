#include "widgets/factors/factor_delegate.h"

#include "widgets/factors/factor_row.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace calltune {
namespace {

/// A name that is too long for one line takes two, in smaller type.
void paintName(QPainter& painter, const QRect& room, QString name)
{
    if (painter.fontMetrics().horizontalAdvance(name) > room.width()) {
        QFont small = painter.font();
        small.setPointSizeF(small.pointSizeF() * 0.88);
        painter.setFont(small);
        const QFontMetrics metrics = painter.fontMetrics();
        const auto elided = [&](const QString& text) { return metrics.elidedText(text, Qt::ElideRight, room.width()); };
        const QString fitting = elided(name);
        const qsizetype gap = std::max({fitting.lastIndexOf(' '), fitting.lastIndexOf('-'), name.indexOf(' ')});
        if (fitting != name)
            name = gap < 0 ? metrics.elidedText(name, Qt::ElideMiddle, room.width())
                           : elided(name.left(gap + 1).trimmed()) + '\n' + elided(name.mid(gap + 1));
    }
    painter.drawText(room, Qt::AlignLeft | Qt::AlignVCenter, name);
}

void paintCurve(QPainter& painter, const QRectF& track, const FactorRow& row)
{
    const ResponseCurve& curve = *row.curve;
    const double range = std::max(curve.highest - curve.lowest, row.fullRange);
    const auto pointAt = [&](double factor, double gain) {
        const double height = range > 0 ? (gain - curve.lowest) / range : 0;
        return QPointF(track.left() + track.width() * row.scale.positionOf(factor),
                       track.bottom() - 1 - height * (track.height() - 3));
    };
    QPolygonF line;
    for (std::size_t point = 0; point < curve.factors.size(); ++point) {
        const QPointF next = pointAt(curve.factors[point], curve.gains[point]);
        if (curve.isStepped && point > 0) {
            const QPointF edge((line.back().x() + next.x()) / 2, line.back().y());
            line << edge << QPointF(edge.x(), next.y());
        }
        line << next;
    }

    painter.setOpacity(row.isCurveStale ? 0.55 : 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withOpacity(row.colour, 0.28));
    painter.drawPolygon(QPolygonF(line) << QPointF(line.back().x(), track.bottom())
                                        << QPointF(line.front().x(), track.bottom()));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(row.colour, 1));
    painter.drawPolyline(line);
    if (curve.highest > curve.lowest) {
        painter.setBrush(row.colour);
        painter.drawEllipse(pointAt(curve.bestFactor, curve.highest), 1.8, 1.8);
    }
    painter.setOpacity(1);
}

void paintSlider(QPainter& painter, const QRectF& track, const FactorRow& row)
{
    const Theme& theme = Theme::current();
    const auto xOf = [&](double factor) { return track.left() + track.width() * row.scale.positionOf(factor); };
    painter.fillRect(QRectF(track.left(), track.bottom(), track.width(), 1), theme.line);
    painter.fillRect(QRectF(std::floor(xOf(1)), track.bottom() - 2, 1, 5), theme.faintText);
    if (const double stop = xOf(row.highestFactor); stop < track.right())
        painter.fillRect(QRectF(QPointF(stop, track.top()), track.bottomRight()), QBrush(theme.line, Qt::BDiagPattern));
    if (row.curve)
        paintCurve(painter, track, row);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(row.locked ? theme.faintText : theme.text);
    painter.drawRoundedRect(QRectF(xOf(row.factor) - 2, track.top(), 4, track.height() + 1), 1.5, 1.5);
}

/// On a square-root scale, since prevalences run from one in a thousand to nearly all.
void paintShare(QPainter& painter, const QRectF& cell, const FactorRow& row)
{
    const Theme& theme = Theme::current();
    const QRectF bar(cell.left() + 5, cell.center().y() - 4, cell.width() - 9, 8);
    const auto widthOf = [&](double share) { return bar.width() * std::sqrt(std::clamp(share, 0.0, 1.0)); };
    painter.fillRect(bar, withOpacity(theme.line, 0.35));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF(bar.topLeft(), QSizeF(widthOf(row.predicted), bar.height())), row.colour);
    if (!std::isnan(row.reference))
        painter.fillRect(QRectF(bar.left() + widthOf(row.reference) - 0.75, bar.top() - 3, 1.5, bar.height() + 6),
                         theme.text);
}

void paintLock(QPainter& painter, QPointF centre, bool closed, const QColor& colour)
{
    painter.setPen(QPen(colour, 1.3));
    painter.setBrush(Qt::NoBrush);
    painter.drawArc(QRectF(centre + QPointF(closed ? -2.5 : 0.5, -5.5), QSizeF(5, 9)), 0, 180 * 16);
    painter.setBrush(closed ? QBrush(colour) : QBrush());
    painter.drawRoundedRect(QRectF(centre + QPointF(-4, -1), QSizeF(8, 6)), 1, 1);
}

void paintReset(QPainter& painter, QPointF centre, const QColor& colour)
{
    painter.setPen(QPen(colour, 1.3));
    painter.setBrush(colour);
    painter.drawArc(QRectF(centre - QPointF(4, 4), QSizeF(8, 8)), 140 * 16, -300 * 16);
    painter.setPen(Qt::NoPen);
    painter.drawPolygon(
        QPolygonF{centre + QPointF(-5.5, -5.5), centre + QPointF(-5.5, -0.5), centre + QPointF(-0.5, -0.5)});
}

} // namespace

QRectF FactorDelegate::trackIn(const QRect& cell)
{
    return QRectF(cell).adjusted(6, 4, -6, -5);
}

QRect FactorDelegate::resetButtonIn(const QRect& cell)
{
    return cell.adjusted(0, 0, -cell.width() / 2, 0);
}

void FactorDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Theme& theme = Theme::current();
    const auto row = index.data(FactorRow::role).value<FactorRow>();
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    const bool isNear = isSelected || option.state.testFlag(QStyle::State_MouseOver);
    painter->save();
    painter->fillRect(option.rect, isSelected ? theme.selection : theme.panel);

    switch (index.column()) {
    case FactorRow::Name:
        painter->setPen(row.hasLane ? row.colour : theme.text);
        paintName(*painter, option.rect.adjusted(6, 0, -2, 0), index.data().toString());
        break;
    case FactorRow::Slider:
        paintSlider(*painter, trackIn(option.rect), row);
        break;
    case FactorRow::Share:
        paintShare(*painter, option.rect, row);
        break;
    case FactorRow::Lock: {
        const QRectF reset = resetButtonIn(option.rect);
        painter->setRenderHint(QPainter::Antialiasing);
        if (row.factor != 1 && !row.locked)
            paintReset(*painter, reset.center(), isNear ? theme.faintText : theme.line);
        if (row.isLockable)
            paintLock(*painter, reset.center() + QPointF(reset.width(), 0), row.locked,
                      row.locked ? theme.text
                      : isNear   ? theme.faintText
                                 : theme.line);
        break;
    }
    default:
        painter->setPen(index.column() == FactorRow::Value && row.factor == 1 ? theme.faintText : theme.text);
        painter->drawText(option.rect.adjusted(0, 0, -2, 0), Qt::AlignRight | Qt::AlignVCenter,
                          index.data().toString());
    }
    painter->restore();
}

QSize FactorDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const
{
    return {40, 2 * option.fontMetrics.height() + 1};
}

} // namespace calltune

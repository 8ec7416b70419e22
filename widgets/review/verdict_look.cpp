#include "widgets/review/verdict_look.h"

#include "widgets/theme/theme.h"

#include <QObject>
#include <QPainter>

namespace calltune {

QColor verdictColour(Presence verdict)
{
    const Theme& theme = Theme::current();
    return verdict == Presence::Present ? theme.gain : verdict == Presence::Absent ? theme.loss : theme.faintText;
}

QString verdictText(Presence verdict)
{
    return verdict == Presence::Present  ? QObject::tr("right")
           : verdict == Presence::Absent ? QObject::tr("wrong")
                                         : QObject::tr("unsure");
}

void paintVerdictBadge(QPainter& painter, const QRectF& square, Presence verdict)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(verdictColour(verdict));
    painter.drawEllipse(square);
    painter.setPen(QPen(Theme::current().panel, square.width() / 8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    const auto at = [&](double x, double y) { return square.topLeft() + QPointF(x, y) * square.width(); };
    if (verdict == Presence::Present) {
        painter.drawPolyline(QPolygonF({at(0.27, 0.53), at(0.44, 0.69), at(0.73, 0.34)}));
    } else if (verdict == Presence::Absent) {
        painter.drawLine(at(0.32, 0.32), at(0.68, 0.68));
        painter.drawLine(at(0.32, 0.68), at(0.68, 0.32));
    } else {
        QFont font = painter.font();
        font.setBold(true);
        font.setPixelSize(qRound(0.8 * square.height()));
        painter.setFont(font);
        painter.drawText(square, Qt::AlignCenter, "?");
    }
    painter.restore();
}

} // namespace calltune

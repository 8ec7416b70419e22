#pragma once

#include "core/table/labels.h"

#include <QColor>

class QPainter;
class QRectF;

namespace calltune {

QColor verdictColour(Presence verdict);
/// "right", "wrong" or "unsure", for the user.
QString verdictText(Presence verdict);

/// A tick, a cross or a question mark on a disc, so that no verdict rests on its colour.
void paintVerdictBadge(QPainter& painter, const QRectF& square, Presence verdict);

} // namespace calltune

#pragma once

#include "core/fit/difference.h"

#include <QJsonObject>

namespace calltune {

/// `low` and `high` bound `after`; `gain_low` and `gain_high` bound the paired `gain`.
QJsonObject differenceJson(const Difference& difference);
/// A figure that is missing, or null, is NaN.
Difference differenceFromJson(const QJsonObject& json);

} // namespace calltune

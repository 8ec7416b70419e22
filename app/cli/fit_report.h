#pragma once

#include "app/options/arguments.h"
#include "core/fit/difference.h"

#include <QJsonObject>

namespace calltune::cli {

/// `low` and `high` bound `after`; `gain_low` and `gain_high` bound the paired `gain`.
QJsonObject differenceJson(const Difference& difference);

/// The cells of a table's header and of its lines, after the first column.
QStringList differenceHeader();
QStringList differenceCells(const Difference& difference);

Option seedOption();
quint64 seedOf(const Arguments& arguments);

} // namespace calltune::cli

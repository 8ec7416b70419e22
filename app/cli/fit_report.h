#pragma once

#include "app/options/arguments.h"
#include "core/fit/difference_json.h"

namespace calltune::cli {

/// The cells of a table's header and of its lines, after the first column.
QStringList differenceHeader();
QStringList differenceCells(const Difference& difference);

Option seedOption();
quint64 seedOf(const Arguments& arguments);

} // namespace calltune::cli

#pragma once

#include <QDateTime>

#include <optional>

namespace calltune {

/// The first valid YYYYMMDD_HHMMSS or YYYY-MM-DD_HH-MM-SS in a file's name; folders are ignored. The name does not tell
/// the recorder's zone, so the result is marked as UTC: it shows the name's digits anywhere, and no change of clocks
/// shifts it.
std::optional<QDateTime> clockTimeOf(const QString& name);

/// The first valid YYYYMMDD or YYYY-MM-DD from 1950 to 2099 in a name, or a null date.
QDate dateIn(const QString& name);

} // namespace calltune

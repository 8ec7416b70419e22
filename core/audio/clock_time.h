#pragma once

#include <QDateTime>

#include <optional>

namespace calltune {

/// The first valid YYYYMMDD_HHMMSS in a file's name; folders are ignored. The name does not tell the recorder's
/// zone, so the result is marked as UTC: it shows the name's digits anywhere, and no change of clocks shifts it.
std::optional<QDateTime> clockTimeOf(const QString& name);

} // namespace calltune

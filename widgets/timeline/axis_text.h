#pragma once

#include <QDateTime>

#include <optional>

namespace calltune {

/// "1:05.25", or "2:01:05" from an hour on. With a `clock`, the time of second 0, it is the time of day: "06:31:05".
QString timeText(double seconds, int decimals, const std::optional<QDateTime>& clock = {});

/// "500 Hz" or "3.1 kHz", with up to `digits` significant digits.
QString frequencyText(double hz, int digits = 3);

} // namespace calltune

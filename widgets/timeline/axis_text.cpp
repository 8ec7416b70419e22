#include "widgets/timeline/axis_text.h"

#include <cmath>

namespace calltune {

QString timeText(double seconds, int decimals, const std::optional<QDateTime>& clock)
{
    if (clock)
        seconds += clock->time().msecsSinceStartOfDay() / 1000.0;
    const auto ticksPerSecond = std::llround(std::pow(10, decimals));
    const auto ticks = std::llround(std::max(0.0, seconds) * double(ticksPerSecond));
    const auto whole = ticks / ticksPerSecond;
    const auto padded = [](long long value, int width) { return QString::number(value).rightJustified(width, '0'); };

    QString text = padded(whole / 60 % 60, clock || whole >= 3600 ? 2 : 1) + ':' + padded(whole % 60, 2);
    if (clock)
        text.prepend(padded(whole / 3600 % 24, 2) + ':');
    else if (whole >= 3600)
        text.prepend(QString::number(whole / 3600) + ':');
    return decimals > 0 ? text + '.' + padded(ticks % ticksPerSecond, decimals) : text;
}

QString frequencyText(double hz, int digits)
{
    return hz < 999.5 ? QString::number(hz, 'g', std::max(3, digits)) + " Hz"
                      : QString::number(hz / 1000, 'g', std::max(hz < 99'500 ? 2 : 3, digits)) + " kHz";
}

} // namespace calltune

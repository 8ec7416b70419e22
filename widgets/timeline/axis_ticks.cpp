#include "widgets/timeline/axis_ticks.h"

#include <cmath>

namespace calltune {
namespace {

/// The least of 1, 2 or 5 times a power of ten that is at least `value`.
double roundDecimalStep(double value)
{
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= value)
            return factor * power;
    return 10 * power;
}

} // namespace

double roundTimeStep(double seconds)
{
    if (seconds <= 10)
        return roundDecimalStep(seconds);
    for (const double step : {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200})
        if (step >= seconds)
            return step;
    constexpr double day = 86400;
    return day * roundDecimalStep(seconds / day);
}

std::vector<double> frequencyTicks(const FrequencyScale& scale, double gap)
{
    std::vector<double> ticks;
    const auto offer = [&](double hz) {
        const double position = scale.positionOf(hz);
        const auto isNear = [&](double tick) { return std::abs(scale.positionOf(tick) - position) < gap; };
        if (position > gap / 3 && position < 1 - gap / 3 && std::ranges::none_of(ticks, isNear))
            ticks.push_back(hz);
    };

    // An axis that is clearly warped reads best in octaves.
    const auto [lowHz, highHz] = scale.band;
    if (scale.hzAt(0.5) < std::lerp(lowHz, highHz, 0.3)) {
        offer(1000);
        for (int octave = 9; octave >= -3; --octave)
            offer(std::ldexp(1000, octave));
        for (const double hz : {60, 30, 15, 8, 4, 2})
            offer(hz);
        if (ticks.size() < 5)
            for (int octave = 9; octave >= -1; --octave)
                offer(std::ldexp(750, octave));
    } else {
        const double step = roundDecimalStep(highHz - scale.hzAt(1 - gap));
        for (auto multiple = std::int64_t(lowHz / step); double(multiple) * step < highHz; ++multiple)
            offer(double(multiple) * step);
    }
    std::ranges::sort(ticks);
    return ticks;
}

} // namespace calltune

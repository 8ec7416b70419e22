#include "core/spectrogram/frequency_scale.h"

#include <cmath>

namespace calltune {
namespace {

// Slaney's scale is linear up to its knee, and from there takes 27 steps to multiply the frequency by 6.4.
constexpr double melKneeHz = 1000;
constexpr double melKnee = 15;
const double melLogStep = std::log(6.4) / 27;

double warped(FrequencyAxis axis, double hz)
{
    switch (axis) {
    case FrequencyAxis::Mel:
        return hz < melKneeHz ? hz * melKnee / melKneeHz : melKnee + std::log(hz / melKneeHz) / melLogStep;
    case FrequencyAxis::Log:
        return std::log(std::max(hz, 1e-6));
    case FrequencyAxis::Linear:
        break;
    }
    return hz;
}

double unwarped(FrequencyAxis axis, double value)
{
    switch (axis) {
    case FrequencyAxis::Mel:
        return value < melKnee ? value * melKneeHz / melKnee : melKneeHz * std::exp((value - melKnee) * melLogStep);
    case FrequencyAxis::Log:
        return std::exp(value);
    case FrequencyAxis::Linear:
        break;
    }
    return value;
}

} // namespace

FrequencyScale FrequencyScale::whole(FrequencyAxis axis, int rate)
{
    const double nyquistHz = rate / 2.0;
    return {axis, {axis == FrequencyAxis::Log ? nyquistHz / 1024 : 0, nyquistHz}};
}

double FrequencyScale::positionOf(double hz) const
{
    const double low = warped(axis, band.lowHz);
    return (warped(axis, hz) - low) / (warped(axis, band.highHz) - low);
}

double FrequencyScale::hzAt(double position) const
{
    return unwarped(axis, std::lerp(warped(axis, band.lowHz), warped(axis, band.highHz), position));
}

} // namespace calltune

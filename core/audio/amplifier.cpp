#include "core/audio/amplifier.h"

#include <algorithm>
#include <cmath>

namespace calltune {
namespace {

constexpr double gainGlideSeconds = 0.005;
constexpr double limiterReleaseSeconds = 0.15;
constexpr double widestGainDb = 200;

} // namespace

Amplifier::Amplifier(double rate, double gainDb)
    : m_glide(1 - std::exp(-1 / (gainGlideSeconds * rate))), m_release(std::exp(-1 / (limiterReleaseSeconds * rate)))
{
    setGainDb(gainDb);
    m_gain = m_wantedGain;
}

void Amplifier::setGainDb(double gainDb)
{
    m_wantedGain = std::pow(10.0, std::clamp(gainDb, -widestGainDb, widestGainDb) / 20);
}

void Amplifier::process(std::span<float> samples)
{
    for (float& sample : samples) {
        m_gain += m_glide * (m_wantedGain - m_gain);
        const double value = m_gain * sample;
        m_peak = std::max({1.0, m_peak * m_release, std::abs(value)});
        sample = float(value / m_peak);
    }
}

} // namespace calltune

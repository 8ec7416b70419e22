#include "core/audio/band_filter.h"

#include <cmath>
#include <numbers>

namespace calltune {

BandFilter::BandFilter(Band band, double rate)
{
    if (band.isEmpty())
        return;
    if (band.lowHz >= rate / 2) {
        m_sections.push_back({.gain = 0});
        return;
    }
    if (band.lowHz > 0)
        addEdge(Pass::High, band.lowHz / rate);
    if (band.highHz < rate / 2)
        addEdge(Pass::Low, std::max(0.0, band.highHz / rate));
}

void BandFilter::addEdge(Pass pass, double cyclesPerSample)
{
    constexpr int order = 32;
    const double k = std::tan(std::numbers::pi * cyclesPerSample);
    for (int pair = 0; pair < order / 2; ++pair) {
        const double damping = 2 * std::cos(std::numbers::pi * (pair + 0.5) / order);
        const double scale = 1 / (1 + damping * k + k * k);
        m_sections.push_back({.gain = pass == Pass::Low ? k * k * scale : scale,
                              .middle = pass == Pass::Low ? 2.0 : -2.0,
                              .a1 = 2 * (k * k - 1) * scale,
                              .a2 = (1 - damping * k + k * k) * scale});
    }
}

void BandFilter::process(std::span<float> samples)
{
    // Keeps the states from decaying into denormal numbers, which are slow, during digital silence.
    constexpr double offset = 1e-60;
    for (float& sample : samples) {
        double value = sample;
        for (Section& section : m_sections) {
            const double input = section.gain * value + offset;
            value = input + section.state1;
            section.state1 = section.middle * input - section.a1 * value + section.state2;
            section.state2 = input - section.a2 * value;
        }
        sample = float(value);
    }
}

} // namespace calltune

#pragma once

#include "core/base/span.h"

#include <span>
#include <vector>

namespace calltune {

/// Keeps one band of a stream, with a Butterworth slope of 192 dB an octave and -3 dB at each edge.
/// The empty band passes everything, and a band wholly above half the rate nothing.
class BandFilter
{
public:
    BandFilter() = default;
    BandFilter(Band band, double rate);

    void process(std::span<float> samples);

private:
    enum class Pass { Low, High };

    /// A biquad whose numerator is gain * (1, middle, 1), in transposed direct form II.
    struct Section {
        double gain = 0;
        double middle = 0;
        double a1 = 0;
        double a2 = 0;
        double state1 = 0;
        double state2 = 0;
    };

    void addEdge(Pass pass, double cyclesPerSample);

    std::vector<Section> m_sections;
};

} // namespace calltune

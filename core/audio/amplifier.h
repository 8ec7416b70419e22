#pragma once

#include <span>

namespace calltune {

/// Applies a gain to a stream and keeps the result within [-1, 1]. Loud passages are turned down as a whole, not
/// clipped, and a change of gain glides over some milliseconds.
class Amplifier
{
public:
    Amplifier(double rate, double gainDb);

    void setGainDb(double gainDb);
    void process(std::span<float> samples);

private:
    double m_glide;
    double m_release;
    double m_wantedGain = 1;
    double m_gain = 1;
    double m_peak = 1;
};

} // namespace calltune

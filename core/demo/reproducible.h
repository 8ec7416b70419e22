#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

// The standard library's distributions, sine and exponential differ between platforms. These use only arithmetic
// that IEEE 754 fixes to the last bit.

namespace calltune::demo {

/// SplitMix64. C++ leaves the order of operands and arguments open, so an expression may draw only once, except
/// in a braced list.
class Random
{
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    std::uint64_t bits()
    {
        std::uint64_t mixed = m_state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        return mixed ^ mixed >> 31;
    }

    /// A generator whose draws are independent of this one's.
    Random fork() { return Random(bits()); }

    double between(double low, double high)
    {
        return low + (high - low) * double(std::int64_t(bits() >> 11)) * 0x1p-53;
    }
    /// `most` is included.
    int count(int least, int most) { return least + int(bits() % (most - least + 1)); }
    bool chance(double probability) { return between(0, 1) < probability; }
    /// `value`, off by at most the share `spread`.
    double around(double value, double spread) { return value * between(1 - spread, 1 + spread); }

    /// Close to a standard normal: the sum of four uniform draws.
    double normal()
    {
        const std::uint64_t draw = bits();
        const auto sum = int((draw & 0xffff) + (draw >> 16 & 0xffff) + (draw >> 32 & 0xffff) + (draw >> 48));
        return (sum - 2 * 0xffff) * (std::numbers::sqrt3 / 0x10000);
    }

private:
    std::uint64_t m_state;
};

/// Standard normal values that change slowly: neighbours correlate by `memory`.
class Drift
{
public:
    Drift(Random random, double memory)
        : m_random(random), m_memory(memory), m_novelty(std::sqrt(1 - memory * memory)), m_value(m_random.normal())
    {
    }

    double next() { return m_value = m_memory * m_value + m_novelty * m_random.normal(); }

private:
    Random m_random;
    double m_memory;
    double m_novelty;
    double m_value;
};

/// sin(2π · turns) within 1e-5, for turns from 0 up.
inline double sineOfTurns(double turns)
{
    const double shifted = turns + 0.25;
    const double x = 1 - 4 * std::abs(shifted - double(std::int64_t(shifted)) - 0.5);
    const double square = x * x;
    return x * (1.5707910 + square * (-0.6458928 + square * (0.0794343 - square * 0.0043331)));
}

/// e^x within a share of 1e-6, for x between -30 and 30.
inline double exponential(double x)
{
    const double small = x / 0x10000;
    double result = 1 + small * (1 + small / 2);
    for (int squaring = 0; squaring < 16; ++squaring)
        result *= result;
    return result;
}

} // namespace calltune::demo

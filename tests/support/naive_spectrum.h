#pragma once

#include "tests/support/recordings.h"

#include <complex>
#include <random>

namespace calltune::test {

inline Samples seededNoise(std::size_t count, unsigned seed, float deviation = 0.1f)
{
    std::mt19937 random(seed);
    std::normal_distribution<float> noise(0, deviation);
    Samples samples(count);
    std::ranges::generate(samples, [&] { return noise(random); });
    return samples;
}

/// The Fourier sum as it is defined, under a periodic Hann window, with zeros outside the samples.
inline std::vector<double> naivePowers(const Samples& samples, std::int64_t first, int fftSize)
{
    std::vector<std::complex<double>> turns;
    turns.reserve(fftSize);
    for (int i = 0; i < fftSize; ++i)
        turns.push_back(std::polar(1.0, -2 * std::numbers::pi * i / fftSize));
    std::vector<double> powers;
    for (int bin = 0; bin <= fftSize / 2; ++bin) {
        std::complex<double> sum;
        for (int i = 0; i < fftSize; ++i)
            if (first + i >= 0 && first + i < std::ssize(samples))
                sum += samples[first + i] * (0.5 - 0.5 * turns[i].real()) * turns[bin * i % fftSize];
        powers.push_back(std::norm(sum));
    }
    return powers;
}

} // namespace calltune::test

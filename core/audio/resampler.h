#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

struct soxr;

namespace calltune {

/// Changes the rate of one channel, piece by piece, to the samples of librosa's `resample` (soxr HQ). There is no
/// delay: output sample n lies at n / toRate seconds. Equal rates copy. One thread uses a resampler.
class Resampler
{
public:
    /// Throws Error for rates that soxr refuses.
    Resampler(double fromRate, double toRate);

    /// Appends to `output` what is ready, which trails the input until `finish`.
    void process(std::span<const float> input, std::vector<float>& output);

    /// Ends the input and appends the rest, for a total of `resampledLength`.
    void finish(std::vector<float>& output);

private:
    /// Returns how much of the input soxr took. A null input drains it.
    std::size_t convert(std::span<const float> input, std::size_t room, std::vector<float>& output);

    double m_fromRate;
    double m_toRate;
    std::int64_t m_framesIn = 0;
    std::int64_t m_framesOut = 0;
    std::unique_ptr<soxr, void (*)(soxr*)> m_soxr;
};

/// How many frames `frames` become, rounded up as in librosa.
std::int64_t resampledLength(std::int64_t frames, double fromRate, double toRate);

} // namespace calltune

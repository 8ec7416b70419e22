#pragma once

#include "core/base/span.h"
#include "core/spectrogram/spectrum_simd.h"

#include <vector>

namespace calltune {

/// Triangular filters of equal area, evenly spaced on Slaney's mel scale.
class MelFilters
{
public:
    MelFilters(int rate, int fftSize, int bands, Band range);

    /// The length of the spectra that `apply` takes: the FFT's bins, then zeros.
    int paddedBinCount() const { return m_paddedBinCount; }

    /// Writes each band's power, `stride` apart.
    void apply(std::span<const float> powers, float* bands, std::size_t stride) const;

private:
    int m_paddedBinCount;
    std::vector<simd::Reach> m_reaches;
    std::vector<float> m_weights;
};

} // namespace calltune

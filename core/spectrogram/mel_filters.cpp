#include "core/spectrogram/mel_filters.h"

#include "core/spectrogram/frequency_scale.h"
#include "core/spectrogram/power_spectrum.h"

namespace calltune {

MelFilters::MelFilters(int rate, int fftSize, int bands, Band range)
    : m_paddedBinCount(PowerSpectrum::binCount(fftSize) + simd::groupSize)
{
    const FrequencyScale scale{FrequencyAxis::Mel, range};
    const auto cornerHz = [&](int corner) { return scale.hzAt(double(corner) / (bands + 1)); };
    const double binHz = double(rate) / fftSize;
    const int lastBin = PowerSpectrum::binCount(fftSize) - 1;
    for (int band = 0; band < bands; ++band) {
        const double low = cornerHz(band);
        const double centre = cornerHz(band + 1);
        const double high = cornerHz(band + 2);
        const int first = std::min(int(low / binHz) + 1, lastBin);
        const int last = std::clamp(int(high / binHz), first, lastBin);
        const int count = ((last - first) / simd::groupSize + 1) * simd::groupSize;
        m_reaches.push_back({first, count});
        for (int bin = first; bin < first + count; ++bin) {
            const double hz = bin * binHz;
            const double height = std::min((hz - low) / (centre - low), (high - hz) / (high - centre));
            m_weights.push_back(float(std::max(0.0, height) * 2 / (high - low)));
        }
    }
}

void MelFilters::apply(std::span<const float> powers, float* bands, std::size_t stride) const
{
    simd::dotProducts(powers.data(), m_weights.data(), m_reaches, bands, stride);
}

} // namespace calltune

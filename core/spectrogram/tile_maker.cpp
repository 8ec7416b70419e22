#include "core/spectrogram/tile_maker.h"

#include "core/spectrogram/display_settings.h"
#include "core/spectrogram/power_spectrum.h"
#include "core/spectrogram/spectrum_simd.h"

#include <cmath>

namespace calltune {
namespace {

/// Overwrites `powers`.
void storeLevels(std::span<float> powers, int fftSize, Level* levels)
{
    // Under a Hann window a full-scale sine has a magnitude of a quarter of the FFT's size.
    const float fullScaleDb = 20 * std::log10(float(fftSize) / 4);
    // Counting from half a step lower makes truncation round, in a loop that vectorises.
    const float zeroDb = fullScaleDb + levelZeroDb - levelStepDb / 2;
    simd::toDecibels(powers, 1e-30f);
    std::ranges::transform(powers, levels, [zeroDb](float decibels) {
        return Level(std::clamp(int((decibels - zeroDb) * (1 / levelStepDb)), noLevel + 1, 255));
    });
}

} // namespace

TileMaker::TileMaker(const AudioInfo& audio) : m_reader(audio) {}

Tile TileMaker::make(const TileKey& key, const Task& task)
{
    const int bins = PowerSpectrum::binCount(key.fftSize);
    const auto hop = std::min<std::int64_t>(key.samplesPerColumn(), key.fftSize / 2);
    PowerSpectrum spectrum(key.fftSize);
    std::vector<float> powers(bins);
    Tile tile(tileColumns * bins);
    for (int column = 0; column < tileColumns; ++column) {
        task.check();
        const auto start = (key.index * tileColumns + column) * key.samplesPerColumn();
        const auto end = std::min(start + key.samplesPerColumn(), m_reader.info().frames);
        std::ranges::fill(powers, 0.0f);
        for (auto sample = start; sample < end; sample += hop)
            spectrum.raise(frameAt(sample + hop / 2 - key.fftSize / 2, key.fftSize, key.channel), powers);
        storeLevels(powers, key.fftSize, &tile[column * bins]);
    }
    return tile;
}

double TileMaker::backgroundDb(int fftSize, int channel, const Task& task)
{
    constexpr int places = 12;
    const int bins = PowerSpectrum::binCount(fftSize);
    PowerSpectrum spectrum(fftSize);
    std::vector<float> powers(bins);
    std::vector<Level> frame(bins);
    // Each frequency counts by the room that it gets on the usual axis.
    constexpr int rows = 256;
    const int rate = m_reader.info().rate;
    const auto scale = DisplaySettings().scaleFor(rate);
    std::vector<Level> levels;
    for (int place = 0; place < places; ++place) {
        task.check();
        const auto centre = m_reader.info().frames * (2 * place + 1) / (2 * places);
        std::ranges::fill(powers, 0.0f);
        spectrum.raise(frameAt(centre - fftSize / 2, fftSize, channel), powers);
        storeLevels(powers, fftSize, frame.data());
        for (int row = 0; row < rows; ++row)
            levels.push_back(frame[int(scale.hzAt((row + 0.5) / rows) * fftSize / rate)]);
    }

    // Digital silence, and the band that a lossy codec emptied, are no background.
    constexpr double silenceDb = -130;
    std::erase_if(levels, [](Level level) { return decibelsOf(level) < silenceDb; });
    if (levels.empty())
        return silenceDb / 2;
    std::ranges::sort(levels);
    const auto percentileDb = [&](std::size_t percent) { return decibelsOf(levels[levels.size() * percent / 100]); };
    // In a very clean recording the median is so low that every call would have the last colour.
    constexpr double mostHeadroomDb = 45;
    return std::max(percentileDb(50), percentileDb(98) - mostHeadroomDb);
}

std::span<const float> TileMaker::frameAt(std::int64_t first, int fftSize, int channel)
{
    constexpr int readAhead = 8192;
    const auto end = m_firstSample + std::ssize(m_samples);
    const bool startsInside = channel == m_channel && first >= m_firstSample && first <= end;
    if (!startsInside || first + fftSize > end) {
        // Keeping what frames share lets the reader carry on where it was: a seek is dear in compressed files.
        const auto kept = startsInside ? end - first : 0;
        m_samples.erase(m_samples.begin(), m_samples.end() - kept);
        m_samples.resize(fftSize + readAhead);
        m_firstSample = first;
        m_channel = channel;
        m_reader.read(first + kept, std::span(m_samples).subspan(kept), channel);
    }
    return std::span(m_samples).subspan(first - m_firstSample, fftSize);
}

} // namespace calltune

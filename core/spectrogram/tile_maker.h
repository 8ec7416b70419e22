#pragma once

#include "core/spectrogram/tile.h"

namespace calltune {

/// Computes a recording's tiles from its samples. One thread uses a maker. Consecutive tiles need no seek.
class TileMaker
{
public:
    /// Throws Error if the file no longer opens.
    explicit TileMaker(const AudioInfo& audio);

    /// A column of up to half an FFT's samples is the spectrum of the frame around its centre. A wider one is the
    /// maximum of the columns of that width within it, so no sound falls between two columns.
    Tile make(const TileKey& key, const Task& task = {});

    /// The usual level of the recording, judged from a few places spread over it.
    double backgroundDb(int fftSize, int channel, const Task& task = {});

private:
    std::span<const float> frameAt(std::int64_t first, int fftSize, int channel);

    AudioReader m_reader;
    std::vector<float> m_samples;
    std::int64_t m_firstSample = 0;
    int m_channel = mixedChannels;
};

} // namespace calltune

#pragma once

#include "core/spectrogram/picture.h"

#include <QHashFunctions>

namespace calltune {

constexpr int tileColumns = 32;

/// Names `tileColumns` columns of a spectrogram. At tier t, column c stands for the 2^t samples from c · 2^t on.
struct TileKey {
    int fftSize = 0;
    int channel = mixedChannels;
    int tier = 0;
    std::int64_t index = 0;

    std::int64_t samplesPerColumn() const { return std::int64_t(1) << tier; }

    bool operator==(const TileKey&) const = default;
};

inline std::size_t qHash(const TileKey& key, std::size_t seed = 0)
{
    return qHashMulti(seed, key.fftSize, key.channel, key.tier, key.index);
}

/// Column after column, each with the level of every FFT bin from 0 Hz up. No axis, band or colour is baked in.
using Tile = std::vector<Level>;

} // namespace calltune

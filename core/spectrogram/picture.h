#pragma once

#include "core/audio/audio_reader.h"
#include "core/spectrogram/frequency_scale.h"

#include <vector>

namespace calltune {

/// Loudness in one byte, on a fixed scale where a full-scale sine is 0 dB.
using Level = std::uint8_t;

/// In place of a level: not computed yet, or outside the recording.
constexpr Level noLevel = 0;
constexpr float levelZeroDb = -155;
constexpr float levelStepDb = 0.625f;

constexpr double decibelsOf(Level level)
{
    return levelZeroDb + level * levelStepDb;
}

/// A part of a recording's spectrogram, at a size in device pixels.
struct PictureRequest {
    Span span;
    FrequencyScale scale;
    int width = 0;
    int height = 0;
    int fftSize = 1024; ///< A power of two, 64 or more.
    int channel = mixedChannels;

    bool isEmpty() const { return width <= 0 || height <= 0 || span.length() <= 0; }

    bool operator==(const PictureRequest&) const = default;
};

/// A spectrogram before it is coloured. Each pixel has the highest level of all that it covers.
struct Picture {
    PictureRequest request;
    std::vector<Level> levels; ///< Row by row, from the highest frequency down.
    double backgroundDb = 0;   ///< The recording's usual level: the same for every span, scale and size.
    bool complete = false;     ///< Otherwise parts are still coarse or missing.

    Level at(int x, int y) const { return levels[std::size_t(y) * request.width + x]; }
};

/// The pictures that a timeline shows, the more urgent first.
enum class PictureRole { View, Overview };

} // namespace calltune

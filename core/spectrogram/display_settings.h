#pragma once

#include "core/audio/audio_reader.h"
#include "core/spectrogram/frequency_scale.h"

#include <QJsonObject>

#include <optional>

namespace calltune {

enum class ColourMap { Magma, Viridis, Cividis, Grey };

/// How spectrograms are shown. One value serves recordings of any rate, level and number of channels.
struct DisplaySettings {
    static constexpr int leastFftSize = 64;
    static constexpr int mostFftSize = 16384;
    static constexpr int leastRangeDb = 20;
    static constexpr int mostRangeDb = 120;
    static constexpr int mostBrightnessDb = 50;

    std::optional<FrequencyAxis> axis; ///< None: mel, but linear for ultrasound.
    std::optional<int> fftSize;        ///< A power of two. None: about 20 ms, and less for ultrasound.
    Band band;                         ///< Empty: all frequencies.
    int rangeDb = 60;                  ///< From the first colour to the last. Less is more contrast.
    int brightnessDb = 0;
    bool followsBackground = true; ///< Colours start from each recording's background noise, not from a fixed level.
    ColourMap colourMap = ColourMap::Magma;
    int channel = mixedChannels;

    /// What applies to a recording. A band or a channel that it lacks gives way to all of them.
    FrequencyScale scaleFor(int rate) const;
    int fftSizeFor(int rate) const;
    int channelFor(int channels) const;

    /// The level that gets the first colour, in dB of full scale.
    double floorDb(double backgroundDb) const;

    /// Such as "Mel · 1024".
    QString summary(int rate) const;

    QJsonObject toJson() const;
    /// What is missing or unknown keeps its default, and numbers are held within their limits.
    static DisplaySettings fromJson(const QJsonObject& json);

    bool operator==(const DisplaySettings&) const = default;
};

/// For the user.
QString nameOf(FrequencyAxis axis);

} // namespace calltune

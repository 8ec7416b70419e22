#pragma once

#include "core/audio/audio_reader.h"
#include "tests/support/scratch.h"

#include <sndfile.h>

#include <cmath>
#include <numbers>
#include <vector>

namespace calltune::test {

using Samples = std::vector<float>;

inline Samples sineTone(double hz, int rate, double seconds, double amplitude = 0.5)
{
    Samples samples(std::llround(seconds * rate));
    for (std::size_t frame = 0; frame < samples.size(); ++frame)
        samples[frame] = float(amplitude * std::sin(2 * std::numbers::pi * hz * double(frame) / rate));
    return samples;
}

/// Writes interleaved samples through libsndfile, and returns the path. `compression` runs from 0 to 1.
inline QString encodeRecording(const Scratch& scratch, const QString& name, const Samples& samples, int rate,
                               int channels = 1, int format = SF_FORMAT_WAV | SF_FORMAT_FLOAT, double compression = 0.5)
{
    SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open(QFile::encodeName(scratch.path(name)).data(), SFM_WRITE, &info);
    if (!file)
        qFatal("cannot encode a test recording: %s", sf_strerror(nullptr));
    sf_command(file, SFC_SET_COMPRESSION_LEVEL, &compression, sizeof compression);
    // The Vorbis encoder keeps a whole write on the stack.
    const sf_count_t piece = 1024 * channels;
    for (sf_count_t first = 0; first < std::ssize(samples); first += piece)
        sf_write_float(file, &samples[first], std::min<sf_count_t>(piece, std::ssize(samples) - first));
    sf_close(file);
    return scratch.path(name);
}

inline Samples readWhole(const AudioInfo& info, int channel = mixedChannels)
{
    Samples samples(info.frames);
    AudioReader(info).read(0, samples, channel);
    return samples;
}

/// Over the length of the shorter. NaN counts as infinitely far.
inline float largestDifference(std::span<const float> first, std::span<const float> second)
{
    float largest = 0;
    for (std::size_t index = 0; index < std::min(first.size(), second.size()); ++index) {
        const float difference = std::abs(first[index] - second[index]);
        largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
    }
    return largest;
}

} // namespace calltune::test

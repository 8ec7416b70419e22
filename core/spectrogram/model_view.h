#pragma once

#include "core/audio/audio_reader.h"

namespace calltune {

/// How a model sees a recording. The defaults are the usual BirdCLEF preset.
struct MelSettings {
    int rate = 32000;
    int fftSize = 2048;
    int hopSamples = 512;
    int bands = 384;
    double minHz = 20;
    double maxHz = 16000;
};

struct MelShape {
    int bands = 0;
    std::int64_t frames = 0;
};

/// Writes what librosa's `melspectrogram` and `power_to_db` give with their defaults, as a float32 .npy of bands by
/// frames. The result is held in memory, since its floor lies 80 dB under its peak. Throws Error for settings that
/// make no sense, for a result over 4 GB, and for a failed read or write.
MelShape writeMelSpectrogram(const AudioInfo& audio, const MelSettings& settings, const QString& npyPath,
                             const Task& task = {});

} // namespace calltune

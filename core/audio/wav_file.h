#pragma once

#include <QByteArray>

#include <span>

namespace calltune {

enum class WavDepth { Integer16, Float32 };

/// The bytes of a WAV file of one channel.
QByteArray wavFile(std::span<const float> samples, int rate, WavDepth depth);

} // namespace calltune

#pragma once

#include "core/base/task.h"

#include <QString>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace calltune {

class AudioDecoder;
struct MpegIndex;

/// A stretch of one channel that was decoded ahead of need.
struct DecodedStretch {
    std::int64_t firstFrame = 0;
    int channel = 0;
    std::vector<float> samples;
};

/// A recording as it decodes, whatever its header claims.
struct AudioInfo {
    QString path;
    int rate = 0;
    int channels = 0;
    std::int64_t frames = 0;
    QString warning;                            ///< For the user; empty unless the file is damaged, such as cut short.
    std::shared_ptr<const MpegIndex> mpegIndex; ///< What the scan of an MP3 found, so that no reader scans again.
    /// With this, a reader opens the file only when it is asked for something else.
    std::shared_ptr<const DecodedStretch> decoded;

    double seconds() const { return double(frames) / rate; }
};

/// In place of a channel's number: the mean of all channels.
constexpr int mixedChannels = -1;

/// Whether the name is that of a recording, even in a format that `probeAudio` will refuse by name.
bool isAudioFileName(const QString& path);

/// Finds the true length, reading as little as the format allows. Throws Error for what cannot be decoded,
/// and for a file with no samples.
AudioInfo probeAudio(const QString& path, const Task& task = {});

/// Random access to a recording's samples. One thread uses a reader; several readers decode one file in parallel.
class AudioReader
{
public:
    /// Throws Error if the file no longer opens.
    explicit AudioReader(AudioInfo info);
    AudioReader(AudioReader&&) noexcept;
    AudioReader& operator=(AudioReader&&) noexcept;
    ~AudioReader();

    const AudioInfo& info() const { return m_info; }

    /// Fills `samples` with one channel from `firstFrame` on, and with zeros before frame 0 and past the end.
    /// A read that starts where the last one ended needs no seek. Samples that are not finite, or that no longer
    /// decode, are zeros too. A channel that the recording lacks gives the mean of all. Throws Error if the file was
    /// yet to be opened, and does not open.
    void read(std::int64_t firstFrame, std::span<float> samples, int channel = mixedChannels);

private:
    void open();

    AudioInfo m_info;
    std::unique_ptr<AudioDecoder> m_decoder;
};

} // namespace calltune

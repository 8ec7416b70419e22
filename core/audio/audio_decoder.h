#pragma once

#include "core/base/task.h"

#include <QFile>

#include <cstdint>
#include <span>
#include <vector>

namespace calltune {

/// One open recording, read as interleaved frames. A subclass wraps a library; this class makes its seeks exact.
class AudioDecoder
{
public:
    virtual ~AudioDecoder() = default;

    int rate() const { return m_rate; }
    int channels() const { return m_channels; }

    /// Decodes at least one and at most `maxFrames` frames, or none at the end. They are valid until the next call.
    std::span<const float> next(std::int64_t maxFrames);

    /// After this, `next` gives what a straight decode gives at `frame`. False if the file does not reach that far.
    bool seek(std::int64_t frame);

    /// Decodes all that is left, and returns the position at which the file ends.
    std::int64_t runToEnd(const Task& task);

protected:
    /// Throws Error if the file does not open. QFile does the reading, as it takes any name on any system.
    explicit AudioDecoder(const QString& path);

    /// Jumps land `leadFrames` early, since a library's output may be wrong for a while after one.
    void setFormat(int rate, int channels, std::int64_t leadFrames);

    QFile& file() { return m_file; }

    /// Reports how far into the file the library has read.
    void reportPosition(const Task& task) const;

    /// Moves in the file as `lseek` does.
    std::int64_t seekBytes(std::int64_t offset, int whence);

private:
    /// The library's own seek. A jump to frame 0 must succeed even after a failure.
    virtual bool jump(std::int64_t frame) = 0;

    /// The library's own read. Returns the number of frames.
    virtual std::int64_t decode(float* interleaved, std::int64_t maxFrames) = 0;

    QFile m_file;
    int m_rate = 0;
    int m_channels = 0;
    std::int64_t m_leadFrames = 0;
    std::int64_t m_position = 0;
    bool m_stalled = false; ///< At the end or at damage, where only a jump helps.
    std::vector<float> m_block;
};

/// For AudioInfo::warning. `statedFrames` is 0 where the header does not say.
QString cutShortWarning(std::int64_t frames, std::int64_t statedFrames, int rate);

} // namespace calltune

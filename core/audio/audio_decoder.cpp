#include "core/audio/audio_decoder.h"

#include "core/base/error.h"

#include <algorithm>
#include <cstdio>

namespace calltune {
namespace {

constexpr int decoderBlockSamples = 16384;

} // namespace

AudioDecoder::AudioDecoder(const QString& path) : m_file(path)
{
    if (!m_file.open(QIODevice::ReadOnly))
        throw readError(path, m_file);
}

void AudioDecoder::setFormat(int rate, int channels, std::int64_t leadFrames)
{
    m_rate = rate;
    m_channels = channels;
    m_leadFrames = leadFrames;
    m_block.resize(std::max(decoderBlockSamples, channels));
}

std::span<const float> AudioDecoder::next(std::int64_t maxFrames)
{
    const auto wanted = std::min<std::int64_t>(maxFrames, std::ssize(m_block) / m_channels);
    const auto frames = m_stalled ? 0 : decode(m_block.data(), wanted);
    m_stalled = frames == 0;
    m_position += frames;
    return std::span(m_block).first(frames * m_channels);
}

bool AudioDecoder::seek(std::int64_t frame)
{
    if (m_stalled || frame < m_position || frame - m_position > m_leadFrames) {
        // Jumps fail near the damage in a file, so fall back by ever longer steps.
        for (auto lead = m_leadFrames;; lead = 4 * lead + decoderBlockSamples) {
            m_position = std::max<std::int64_t>(0, frame - lead);
            m_stalled = !jump(m_position);
            if (!m_stalled || m_position == 0)
                break;
        }
    }
    while (!m_stalled && m_position < frame)
        next(frame - m_position);
    return !m_stalled;
}

std::int64_t AudioDecoder::runToEnd(const Task& task)
{
    while (!next(decoderBlockSamples).empty())
        reportPosition(task);
    return m_position;
}

void AudioDecoder::reportPosition(const Task& task) const
{
    task.report("Measuring a recording", double(m_file.pos()) / double(m_file.size()));
}

std::int64_t AudioDecoder::seekBytes(std::int64_t offset, int whence)
{
    const auto target = offset + (whence == SEEK_CUR ? m_file.pos() : whence == SEEK_END ? m_file.size() : 0);
    return target >= 0 && m_file.seek(target) ? target : -1;
}

QString cutShortWarning(std::int64_t frames, std::int64_t statedFrames, int rate)
{
    const auto seconds = [rate](std::int64_t count) { return QString::number(double(count) / rate, 'f', 2); };
    if (statedFrames <= frames)
        return QString("The file is cut short: it breaks off after %1 s.").arg(seconds(frames));
    return QString("The file is cut short: it holds %1 s of %2 s.").arg(seconds(frames), seconds(statedFrames));
}

} // namespace calltune

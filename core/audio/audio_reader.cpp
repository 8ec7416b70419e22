#include "core/audio/audio_reader.h"

#include "core/audio/mpeg_decoder.h"
#include "core/audio/sndfile_decoder.h"
#include "core/base/error.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace calltune {
namespace {

bool isMpegFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return false;
    // Taggers and stream rippers leave padding or half a frame in front. Then only the name tells.
    const QByteArray start = file.peek(4);
    const bool isOther = start == "RIFF" || start == "fLaC" || start == "OggS" || start == "FORM";
    return startsAsMpeg(file) ||
           (path.endsWith(".mp3", Qt::CaseInsensitive) && !isOther && foreignFormatOf(file).isEmpty());
}

/// Zero in place of NaN, infinity, and values so large that their power spectrum would overflow.
float soundOrZero(float sample)
{
    return std::abs(sample) <= 1e10F ? sample : 0.0F;
}

void takeChannel(std::span<const float> interleaved, int channels, int channel, float* samples)
{
    const std::size_t frames = interleaved.size() / channels;
    if (channels == 1) {
        std::ranges::transform(interleaved, samples, soundOrZero);
    } else if (channel >= 0 && channel < channels) {
        for (std::size_t frame = 0; frame < frames; ++frame)
            samples[frame] = soundOrZero(interleaved[frame * channels + channel]);
    } else {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            float sum = 0;
            for (const float sample : interleaved.subspan(frame * channels, channels))
                sum += soundOrZero(sample);
            samples[frame] = sum / float(channels);
        }
    }
}

} // namespace

bool isAudioFileName(const QString& path)
{
    static const QStringList suffixes =
        QString("wav wave bwf rf64 w64 flac ogg oga opus mp3 mp2 aif aiff aifc au caf " // Decoded.
                "aac amr ape m4a mp4 3gp spx w4v wac webm wma wv")
            .split(' ');
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

AudioInfo probeAudio(const QString& path, const Task& task)
{
    task.check();
    const QFileInfo file(path);
    if (!file.isFile())
        throw Error(path, file.exists() ? "is not a plain file." : "does not exist.");
    if (file.size() == 0)
        throw Error(path, "is empty.");
    AudioInfo info = isMpegFile(path) ? MpegDecoder::probe(path, task) : SndfileDecoder::probe(path, task);
    if (info.frames == 0)
        throw Error(path, "holds no samples.");
    return info;
}

AudioReader::AudioReader(AudioInfo info) : m_info(std::move(info))
{
    if (m_info.mpegIndex)
        m_decoder = std::make_unique<MpegDecoder>(m_info.path, m_info.mpegIndex.get());
    else
        m_decoder = std::make_unique<SndfileDecoder>(m_info.path);
    if (m_decoder->rate() != m_info.rate || m_decoder->channels() != m_info.channels)
        throw Error(m_info.path, "has changed since it was opened. Open it again.");
}

AudioReader::AudioReader(AudioReader&&) noexcept = default;
AudioReader& AudioReader::operator=(AudioReader&&) noexcept = default;
AudioReader::~AudioReader() = default;

void AudioReader::read(std::int64_t firstFrame, std::span<float> samples, int channel)
{
    const auto begin = std::clamp<std::int64_t>(-firstFrame, 0, std::ssize(samples));
    const auto end = std::clamp<std::int64_t>(m_info.frames - firstFrame, begin, std::ssize(samples));
    std::size_t filled = begin;
    if (begin < end && m_decoder->seek(firstFrame + begin))
        filled += decode(samples.subspan(begin, end - begin), channel);
    std::ranges::fill(samples.first(begin), 0.0F);
    std::ranges::fill(samples.subspan(filled), 0.0F);
}

std::size_t AudioReader::decode(std::span<float> samples, int channel)
{
    std::size_t filled = 0;
    while (filled < samples.size()) {
        const auto block = m_decoder->next(std::int64_t(samples.size() - filled));
        if (block.empty())
            break;
        takeChannel(block, m_info.channels, channel, &samples[filled]);
        filled += block.size() / m_info.channels;
    }
    return filled;
}

} // namespace calltune

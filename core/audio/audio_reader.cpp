#include "core/audio/audio_reader.h"

#include "core/audio/mpeg_decoder.h"
#include "core/audio/sndfile_decoder.h"
#include "core/audio/vorbis_decoder.h"
#include "core/base/error.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>
#include <utility>

namespace calltune {
namespace {

/// Wide enough for whales and porpoises. Resampling from a damaged header's rate could take gigabytes.
constexpr int lowestAudioRate = 50;
constexpr int highestAudioRate = 4'000'000;

Codec codecOfPath(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? codecOf(file) : Codec::Other;
}

AudioInfo probeByCodec(const QString& path, const Task& task)
{
    switch (codecOfPath(path)) {
    case Codec::Mpeg:
        return MpegDecoder::probe(path, task);
    case Codec::Vorbis:
        return VorbisDecoder::probe(path);
    default:
        return SndfileDecoder::probe(path, task);
    }
}

std::unique_ptr<AudioDecoder> openByCodec(const AudioInfo& info)
{
    switch (codecOfPath(info.path)) {
    case Codec::Mpeg:
        return std::make_unique<MpegDecoder>(info.path, info.mpegIndex.get());
    case Codec::Vorbis:
        return std::make_unique<VorbisDecoder>(info.path);
    default:
        return std::make_unique<SndfileDecoder>(info.path);
    }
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
    AudioInfo info = probeByCodec(path, task);
    if (info.frames <= 0)
        throw Error(path, "holds no samples.");
    if (info.rate < lowestAudioRate || info.rate > highestAudioRate)
        throw Error(path,
                    QString("states a rate of %1 Hz, so its header is probably damaged. CallTune reads %2 to %3 Hz.")
                        .arg(info.rate)
                        .arg(lowestAudioRate)
                        .arg(highestAudioRate));
    return info;
}

AudioReader::AudioReader(AudioInfo info) : m_info(std::move(info))
{
    if (!m_info.decoded)
        open();
}

void AudioReader::open()
{
    m_decoder = openByCodec(m_info);
    if (m_decoder->rate() != m_info.rate || m_decoder->channels() != m_info.channels)
        throw Error(m_info.path, "has changed since it was opened. Open it again.");
}

AudioReader::AudioReader(AudioReader&&) noexcept = default;
AudioReader& AudioReader::operator=(AudioReader&&) noexcept = default;
AudioReader::~AudioReader() = default;

void AudioReader::read(std::int64_t firstFrame, std::span<float> samples, int channel)
{
    if (const DecodedStretch* ready = m_info.decoded.get();
        ready != nullptr && ready->channel == channel && firstFrame >= ready->firstFrame &&
        firstFrame + std::ssize(samples) <= ready->firstFrame + std::ssize(ready->samples)) {
        std::ranges::copy(std::span(ready->samples).subspan(firstFrame - ready->firstFrame, samples.size()),
                          samples.begin());
        return;
    }
    if (!m_decoder)
        open();
    std::ranges::fill(samples, 0.0F);
    const auto end = std::min(firstFrame + std::ssize(samples), m_info.frames);
    std::int64_t leap = m_info.rate / 10 + 1;
    for (auto frame = std::max<std::int64_t>(0, firstFrame); frame < end;) {
        const auto block = m_decoder->seek(frame) ? m_decoder->next(end - frame) : std::span<const float>();
        takeChannel(block, m_info.channels, channel, &samples[frame - firstFrame]);
        // Damage stays silent, and what follows it keeps its place in time.
        frame += block.empty() ? std::exchange(leap, 2 * leap) : std::ssize(block) / m_info.channels;
    }
}

} // namespace calltune

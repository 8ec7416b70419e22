#include "core/audio/vorbis_decoder.h"

#include "core/audio/containers.h"
#include "core/base/error.h"

namespace calltune {

VorbisDecoder::VorbisDecoder(const QString& path) : AudioDecoder(path)
{
    static constexpr auto self = [](void* data) { return static_cast<VorbisDecoder*>(data); };
    const ov_callbacks io{
        .read_func = [](void* bytes, std::size_t size, std::size_t count, void* data) -> std::size_t {
            return std::max<qint64>(0,
                                    self(data)->file().read(static_cast<char*>(bytes), qint64(size) * qint64(count))) /
                   size;
        },
        .seek_func = [](void* data, ogg_int64_t offset,
                        int whence) { return self(data)->seekBytes(offset, whence) < 0 ? -1 : 0; },
        .tell_func = [](void* data) { return long(self(data)->file().pos()); },
    };
    if (ov_open_callbacks(this, &m_stream, nullptr, 0, io) != 0)
        throw Error(path, "cannot be read as a recording (its Vorbis headers are damaged).");
    const vorbis_info* format = ov_info(&m_stream, 0);
    setFormat(int(format->rate), format->channels, 0);
}

VorbisDecoder::~VorbisDecoder()
{
    ov_clear(&m_stream);
}

AudioInfo VorbisDecoder::probe(const QString& path)
{
    VorbisDecoder decoder(path);
    AudioInfo info{path, decoder.rate(), decoder.channels()};
    const long links = ov_streams(&decoder.m_stream);
    int link = 0;
    for (; link < links && decoder.hasFirstFormat(link); ++link)
        info.frames += ov_pcm_total(&decoder.m_stream, link);
    if (link < links)
        info.warning = QString("The rate or the number of channels changes after %1 s. The rest is left out.")
                           .arg(info.seconds(), 0, 'f', 2);
    else if (!endsAsWholeOgg(decoder.file()))
        info.warning = cutShortWarning(info.frames, 0, info.rate);
    return info;
}

bool VorbisDecoder::hasFirstFormat(int link)
{
    const vorbis_info* format = ov_info(&m_stream, link);
    return format->rate == rate() && format->channels == channels();
}

bool VorbisDecoder::jump(std::int64_t frame)
{
    return ov_pcm_seek(&m_stream, frame) == 0 && ov_pcm_tell(&m_stream) == frame;
}

std::int64_t VorbisDecoder::decode(float* interleaved, std::int64_t maxFrames)
{
    float** planes = nullptr;
    int link = 0;
    const auto start = ov_pcm_tell(&m_stream);
    const long frames = ov_read_float(&m_stream, &planes, int(maxFrames), &link);
    // Lost pages show only as a leap of the position. Sloppy encoders cause leaps too, but none as long as a block.
    constexpr int longestBlockFrames = 8192;
    if (frames <= 0 || !hasFirstFormat(link) || ov_pcm_tell(&m_stream) - start - frames > longestBlockFrames)
        return 0;
    for (int channel = 0; channel < channels(); ++channel) {
        for (long frame = 0; frame < frames; ++frame)
            interleaved[frame * channels() + channel] = planes[channel][frame];
    }
    return frames;
}

} // namespace calltune

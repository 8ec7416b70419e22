#include "core/audio/sndfile_decoder.h"

#include "core/base/error.h"

#include <mutex>

namespace calltune {
namespace {

std::int64_t leadFramesOf(int container)
{
    switch (container) {
    case SF_FORMAT_OGG: // Opus carries state from packet to packet.
        return 16384;
    case SF_FORMAT_FLAC: // libFLAC may decode the whole file to find a frame of the last block.
        return 4608;
    default:
        return 0;
    }
}

/// Whether samples of this encoding can be read with no header to go by.
bool isPlainEncoding(int encoding)
{
    return (encoding >= SF_FORMAT_PCM_S8 && encoding <= SF_FORMAT_DOUBLE) || encoding == SF_FORMAT_ULAW ||
           encoding == SF_FORMAT_ALAW;
}

} // namespace

SndfileDecoder::SndfileDecoder(const QString& path) : AudioDecoder(path), m_chunk(findSampleChunk(file()))
{
    QString complaint = open();
    if (const int encoding = m_format.format & SF_FORMAT_SUBMASK;
        m_handle && hasUnstatedSamples() && isPlainEncoding(encoding)) {
        const int statedOrder = m_format.format & SF_FORMAT_ENDMASK;
        const int usualOrder = m_chunk->bigEndian ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE;
        m_format.format = SF_FORMAT_RAW | encoding | (statedOrder ? statedOrder : usualOrder);
        m_originBytes = m_chunk->offset;
        complaint = open();
    }
    if (!m_handle) {
        const QString format = foreignFormatOf(file());
        const QString cause = format.isEmpty() ? QString("cannot be read as a recording (%1).").arg(complaint)
                                               : QString("is in the %1 format. Convert it first.").arg(format);
        throw Error(path, cause + " CallTune reads WAV, RF64, FLAC, Ogg Vorbis, Opus, MP3 and AIFF.");
    }
    setFormat(m_format.samplerate, m_format.channels, leadFramesOf(container()));
}

AudioInfo SndfileDecoder::probe(const QString& path, const Task& task)
{
    SndfileDecoder decoder(path);
    AudioInfo info{path, decoder.rate(), decoder.channels(), decoder.m_format.frames};
    std::int64_t statedFrames = info.frames == SF_COUNT_MAX ? 0 : info.frames;

    // Only the last frame proves a stated length.
    if (statedFrames == 0 || !decoder.seek(statedFrames - 1) || decoder.next(1).empty())
        info.frames = decoder.runToEnd(task);

    // libsndfile shortens a cut WAV without a word.
    const auto& chunk = decoder.m_chunk;
    const bool lacksBytes = chunk && chunk->heldBytes > 0 && chunk->heldBytes < chunk->statedBytes;
    if (lacksBytes)
        statedFrames = std::llround(double(info.frames) * double(chunk->statedBytes) / double(chunk->heldBytes));

    if (info.frames < statedFrames || (decoder.container() == SF_FORMAT_OGG && !endsAsWholeOgg(decoder.file())))
        info.warning = cutShortWarning(info.frames, statedFrames, info.rate);
    else if (decoder.m_originBytes > 0)
        info.warning = QString("The recorder did not finish the file's header. %1 s were recovered.")
                           .arg(info.seconds(), 0, 'f', 2);
    return info;
}

QString SndfileDecoder::open()
{
    static constexpr auto self = [](void* data) { return static_cast<SndfileDecoder*>(data); };
    static SF_VIRTUAL_IO io{
        .get_filelen = [](void* data) -> sf_count_t { return self(data)->file().size() - self(data)->m_originBytes; },
        .seek = [](sf_count_t offset, int whence, void* data) -> sf_count_t {
            const auto origin = self(data)->m_originBytes;
            return self(data)->seekBytes(whence == SEEK_SET ? origin + offset : offset, whence) - origin;
        },
        .read = [](void* bytes, sf_count_t count, void* data) -> sf_count_t {
            return std::max<qint64>(0, self(data)->file().read(static_cast<char*>(bytes), count));
        },
        .tell = [](void* data) -> sf_count_t { return self(data)->file().pos() - self(data)->m_originBytes; },
    };

    m_handle.reset();
    file().seek(m_originBytes);
    // libsndfile keeps the outcome of opening in globals.
    static std::mutex openMutex;
    const std::scoped_lock lock(openMutex);
    m_handle.reset(sf_open_virtual(&io, SFM_READ, &m_format, this));
    if (m_handle)
        return {};
    const QString complaint = QString::fromUtf8(sf_strerror(nullptr));
    return complaint.endsWith('.') ? complaint.chopped(1) : complaint;
}

bool SndfileDecoder::jump(std::int64_t frame)
{
    if (frame > 0 && m_handle && sf_seek(m_handle.get(), frame, SEEK_SET) == frame)
        return true;
    // After one failed seek, a FLAC handle refuses all others. The block's size rests on the number of channels.
    if (open().isEmpty() && m_format.channels == channels())
        return frame == 0;
    m_handle.reset();
    return false;
}

std::int64_t SndfileDecoder::decode(float* interleaved, std::int64_t maxFrames)
{
    return std::max<sf_count_t>(0, sf_readf_float(m_handle.get(), interleaved, maxFrames));
}

} // namespace calltune

#include "core/audio/containers.h"

#include <QtEndian>

#include <algorithm>
#include <array>

namespace calltune {
namespace {

/// Exactly `count` bytes: those past the end of the file are zeros.
QByteArray bytesAt(QIODevice& file, std::int64_t offset, qsizetype count)
{
    return (file.seek(offset) ? file.read(count) : QByteArray()).leftJustified(count, '\0');
}

QByteArray headAfterId3(QIODevice& file)
{
    constexpr int headBytes = 48;
    constexpr int tagHeaderBytes = 10;
    std::int64_t offset = 0;
    QByteArray head = bytesAt(file, offset, headBytes);
    while (head.startsWith("ID3")) {
        std::int64_t size = 0;
        for (const char sevenBits : head.sliced(6, 4))
            size = size << 7 | (sevenBits & 0x7f);
        offset += tagHeaderBytes + size;
        head = bytesAt(file, offset, headBytes);
    }
    return head;
}

/// The layer field of an MPEG frame header, which is 0 in AAC.
std::optional<int> mpegLayerBits(const QByteArray& head)
{
    const auto bits = qFromBigEndian<quint16>(head.data());
    return (bits & 0xffe0) == 0xffe0 ? std::optional(bits >> 1 & 3) : std::nullopt;
}

struct ChunkHeader {
    static constexpr int bytes = 8;

    QByteArray id;
    std::int64_t size = 0;

    bool isNamed() const
    {
        return std::ranges::all_of(id, [](char letter) { return letter >= ' ' && letter <= '~'; });
    }
};

ChunkHeader chunkAt(QIODevice& file, std::int64_t offset, bool bigEndian)
{
    const QByteArray header = bytesAt(file, offset, ChunkHeader::bytes);
    const char* size = header.data() + 4;
    return {header.first(4), bigEndian ? qFromBigEndian<quint32>(size) : qFromLittleEndian<quint32>(size)};
}

/// Whether what follows the stated samples is more of them, as opposed to metadata or padding.
bool samplesRunOn(QIODevice& file, const SampleChunk& samples)
{
    constexpr int mostPaddingBytes = 4096;
    const auto end = samples.offset + samples.statedBytes;
    if (file.size() - end <= (samples.statedBytes == 0 ? 0 : mostPaddingBytes))
        return false;
    // Writers disagree on whether a chunk of odd size is padded.
    return std::ranges::none_of(std::array{end, end + samples.statedBytes % 2}, [&](std::int64_t offset) {
        const ChunkHeader next = chunkAt(file, offset, samples.bigEndian);
        return next.id.startsWith("ID3") || (next.isNamed() && offset + next.size <= file.size());
    });
}

} // namespace

Codec codecOf(QFile& file)
{
    const QByteArray head = headAfterId3(file);
    if (head.startsWith("OggS"))
        return head.sliced(28).startsWith("\1vorbis") ? Codec::Vorbis : Codec::Other;
    if (mpegLayerBits(head).value_or(0) != 0)
        return Codec::Mpeg;
    // Taggers and stream rippers leave padding or half a frame in front of an MP3.
    const bool isKnown = head.startsWith("RIFF") || head.startsWith("fLaC") || head.startsWith("FORM") ||
                         !foreignFormatOf(file).isEmpty();
    return !isKnown && file.fileName().endsWith(".mp3", Qt::CaseInsensitive) ? Codec::Mpeg : Codec::Other;
}

QString foreignFormatOf(QIODevice& file)
{
    static constexpr struct {
        int offset;
        const char* signature;
        const char* name;
    } formats[] = {
        {0, "#!AMR", "AMR"},
        {4, "ftyp", "M4A (MPEG-4)"},
        {0, "\x30\x26\xb2\x75", "WMA"},
        {0, "\x1a\x45\xdf\xa3", "WebM (Matroska)"},
        {0, "wvpk", "WavPack"},
        {0, "MAC ", "Monkey's Audio"},
        {0, "WAac", "Wildlife Acoustics WAC"},
        {28, "Speex", "Speex"},
    };
    const QByteArray head = headAfterId3(file);
    for (const auto& format : formats) {
        if (head.sliced(format.offset).startsWith(format.signature))
            return format.name;
    }
    return mpegLayerBits(head) == 0 ? "AAC" : QString();
}

bool endsAsWholeOgg(QIODevice& file)
{
    constexpr int longestPageBytes = 65307;
    constexpr int pageHeaderBytes = 27;
    constexpr int endOfStreamFlag = 4;
    file.seek(std::max<qint64>(0, file.size() - longestPageBytes));
    const QByteArray tail = file.readAll();
    const auto start = tail.lastIndexOf(QByteArrayView("OggS\0", 5));
    if (start < 0 || start + pageHeaderBytes > tail.size())
        return false;
    const int segments = quint8(tail[start + pageHeaderBytes - 1]);
    auto end = start + pageHeaderBytes + segments;
    for (const char segmentBytes : tail.mid(start + pageHeaderBytes, segments))
        end += quint8(segmentBytes);
    return (tail[start + 5] & endOfStreamFlag) && end <= tail.size();
}

std::optional<SampleChunk> findSampleChunk(QIODevice& file)
{
    const QByteArray form = bytesAt(file, 0, 4);
    const bool isAiff = form == "FORM";
    if (!isAiff && form != "RIFF" && form != "RIFX" && form != "RF64")
        return {};
    const bool bigEndian = isAiff || form == "RIFX";

    std::int64_t offset = 12;
    ChunkHeader chunk = chunkAt(file, offset, bigEndian);
    while (chunk.id != (isAiff ? "SSND" : "data")) {
        if (!chunk.isNamed())
            return {};
        offset += ChunkHeader::bytes + chunk.size + chunk.size % 2;
        chunk = chunkAt(file, offset, bigEndian);
    }

    if (form == "RF64")
        chunk.size = std::clamp<qint64>(qFromLittleEndian<qint64>(bytesAt(file, 28, 8).data()), 0, qint64(1) << 60);
    else if (chunk.size == 0xffffffff)
        chunk.size = 0;
    const int preambleBytes = isAiff ? 8 : 0;
    SampleChunk samples{.offset = offset + ChunkHeader::bytes + preambleBytes,
                        .statedBytes = std::max<std::int64_t>(0, chunk.size - preambleBytes),
                        .bigEndian = bigEndian};
    const auto rest = std::max<std::int64_t>(0, file.size() - samples.offset);
    samples.heldBytes = samplesRunOn(file, samples) ? rest : std::min(rest, samples.statedBytes);
    return samples;
}

} // namespace calltune

#include "core/audio/mpeg_decoder.h"

#include "core/base/error.h"

namespace calltune {
namespace {

/// A frame may borrow bits from those before it: from dozens of them at the lowest bit rates.
constexpr std::int64_t mpegSettlingFrames = 32768;
constexpr std::int64_t bytesPerIndexEntry = 32768;
constexpr std::int64_t scanStepFrames = 1 << 22;

} // namespace

MpegDecoder::MpegDecoder(const QString& path, const MpegIndex* index) : AudioDecoder(path)
{
    static constexpr auto self = [](void* data) { return static_cast<MpegDecoder*>(data); };
    const auto read = [](void* data, void* bytes, std::size_t count) -> mpg123_ssize_t {
        return self(data)->file().read(static_cast<char*>(bytes), qint64(count));
    };
    const auto seek = [](void* data, off_t offset, int whence) -> off_t {
        return self(data)->seekBytes(offset, whence);
    };

    mpg123_handle* handle = m_handle.get();
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
    mpg123_param(handle, MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_param(handle, MPG123_INDEX_SIZE, long(2 * (file().size() / bytesPerIndexEntry + 4)), 0);
    mpg123_replace_reader_handle(handle, read, seek, nullptr);

    long rate = 0;
    int channels = 0;
    int encoding = 0;
    if (mpg123_open_handle(handle, this) != MPG123_OK ||
        mpg123_getformat(handle, &rate, &channels, &encoding) != MPG123_OK || encoding != MPG123_ENC_FLOAT_32)
        throw Error(path, "cannot be read as a recording (it holds no MP3 frames).");
    setFormat(int(rate), channels, mpegSettlingFrames);

    // Files joined end to end may change format midway. The library then converts to the first.
    mpg123_format_none(handle);
    mpg123_format(handle, rate, channels, encoding);
    if (index) {
        std::vector<off_t> offsets = index->offsets;
        mpg123_set_index(handle, offsets.data(), index->step, offsets.size());
    }
}

AudioInfo MpegDecoder::probe(const QString& path, const Task& task)
{
    MpegDecoder decoder(path);
    mpg123_handle* handle = decoder.m_handle.get();
    const auto statedFrames = decoder.statedFrames();

    // A seek walks the frame headers and fills the index without decoding. Unlike mpg123_scan, it can go in steps
    // that may be cancelled, and it leaves the start of a cut file where every other handle has it.
    std::int64_t reached = 0;
    for (std::int64_t step = scanStepFrames; step >= mpegSettlingFrames; step /= 8) {
        while (decoder.jump(reached + step) && !decoder.next(1).empty()) {
            reached += step;
            task.report("Measuring a recording", double(decoder.file().pos()) / double(decoder.file().size()));
        }
    }
    off_t* offsets = nullptr;
    std::size_t count = 0;
    auto index = std::make_shared<MpegIndex>();
    mpg123_index(handle, &offsets, &index->step, &count);
    index->offsets.assign(offsets, offsets + count);

    MpegDecoder tail(path, index.get());
    tail.seek(reached);
    AudioInfo info{path, tail.rate(), tail.channels(), tail.runToEnd(task.quiet()), {}, index};
    // Encoders disagree on whether the header's own frame counts.
    if (statedFrames - info.frames > 2 * mpg123_spf(handle))
        info.warning = cutShortWarning(info.frames, statedFrames, info.rate);
    return info;
}

std::int64_t MpegDecoder::statedFrames()
{
    // With no size to go by, the library cannot guess.
    mpg123_set_filesize(m_handle.get(), 0);
    const auto frames = mpg123_length(m_handle.get());
    mpg123_set_filesize(m_handle.get(), file().size());
    return std::max<std::int64_t>(0, frames);
}

bool MpegDecoder::jump(std::int64_t frame)
{
    return mpg123_seek(m_handle.get(), frame, SEEK_SET) == frame;
}

std::int64_t MpegDecoder::decode(float* interleaved, std::int64_t maxFrames)
{
    const std::size_t frameBytes = sizeof(float) * channels();
    std::size_t bytes = 0;
    int status = MPG123_NEW_FORMAT;
    while (bytes == 0 && status == MPG123_NEW_FORMAT)
        status = mpg123_read(m_handle.get(), interleaved, maxFrames * frameBytes, &bytes);
    return std::int64_t(bytes / frameBytes);
}

} // namespace calltune

#include "core/audio/mpeg_decoder.h"

#include "core/base/error.h"

namespace calltune {
namespace {

constexpr std::int64_t bytesPerIndexEntry = 32768;
constexpr int decoderDelayFrames = 529;

/// An MPEG frame may keep its bits in those before it: at the lowest bit rates in 9 of them, and under 32 kHz in 85.
std::int64_t mpegLeadFrames(long rate)
{
    return rate < 32000 ? 65536 : 16384;
}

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
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
    // The library's own trimming makes seeks disagree with a straight decode in files that were joined.
    mpg123_param(handle, MPG123_REMOVE_FLAGS, MPG123_GAPLESS, 0);
    mpg123_param(handle, MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_param(handle, MPG123_INDEX_SIZE, long(2 * (file().size() / bytesPerIndexEntry + 4)), 0);
    mpg123_replace_reader_handle(handle, read, seek, nullptr);

    long rate = 0;
    int channels = 0;
    int encoding = 0;
    if (mpg123_open_handle(handle, this) != MPG123_OK ||
        mpg123_getformat(handle, &rate, &channels, &encoding) != MPG123_OK || encoding != MPG123_ENC_FLOAT_32)
        throw Error(path, "cannot be read as a recording (it holds no MP3 frames).");
    setFormat(int(rate), channels, mpegLeadFrames(rate));
    readStatedLength();

    // Files joined end to end may change format midway. The library then converts to the first.
    mpg123_format_none(handle);
    mpg123_format(handle, rate, channels, encoding);
    if (index) {
        std::vector<off_t> offsets = index->offsets;
        mpg123_set_index(handle, offsets.data(), index->step, offsets.size());
    }
    MpegDecoder::jump(0);
}

AudioInfo MpegDecoder::probe(const QString& path, const Task& task)
{
    MpegDecoder decoder(path);
    mpg123_handle* handle = decoder.m_handle.get();
    const auto nearEnd = decoder.scan(task);

    off_t* offsets = nullptr;
    std::size_t count = 0;
    auto index = std::make_shared<MpegIndex>();
    mpg123_index(handle, &offsets, &index->step, &count);
    index->offsets.assign(offsets, offsets + count);

    MpegDecoder tail(path, index.get());
    tail.seek(nearEnd);
    AudioInfo info{path, tail.rate(), tail.channels(), tail.runToEnd(task.quiet()), {}, index};

    // The encoder pads the end, and encoders disagree on whether the header's own frame counts.
    const auto slackFrames = 3 * mpg123_spf(handle);
    const auto statedFrames = decoder.m_statedFrames;
    if (info.frames < statedFrames - slackFrames)
        info.warning = cutShortWarning(info.frames, statedFrames, info.rate);
    else if (statedFrames > 0 && info.frames < statedFrames + slackFrames)
        info.frames = std::min(info.frames, statedFrames);
    return info;
}

void MpegDecoder::readStatedLength()
{
    mpg123_handle* handle = m_handle.get();
    // With no size to go by, the library cannot guess a length.
    mpg123_set_filesize(handle, 0);
    const std::int64_t paddedFrames = mpg123_length(handle);
    mpg123_set_filesize(handle, file().size());
    if (paddedFrames <= 0)
        return;
    const auto stated = [handle](mpg123_state key) {
        long frames = 0;
        mpg123_getstate(handle, key, &frames, nullptr);
        return std::max(0L, frames);
    };
    m_delayFrames = stated(MPG123_ENC_DELAY) + decoderDelayFrames;
    m_statedFrames = paddedFrames - stated(MPG123_ENC_DELAY) - stated(MPG123_ENC_PADDING);
}

std::int64_t MpegDecoder::scan(const Task& task)
{
    // A jump walks the frame headers without decoding, as mpg123_scan does, but in steps that can be cancelled.
    std::int64_t reached = 0;
    float frame[2];
    for (const std::int64_t step : {1 << 23, 1 << 20, 1 << 17, 1 << 14}) {
        while (jump(reached + step) && decode(frame, 1) == 1) {
            reached += step;
            reportPosition(task);
        }
    }
    return reached;
}

bool MpegDecoder::jump(std::int64_t frame)
{
    return mpg123_seek(m_handle.get(), m_delayFrames + frame, SEEK_SET) == m_delayFrames + frame;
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

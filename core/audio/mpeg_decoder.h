#pragma once

#include "core/audio/audio_decoder.h"
#include "core/audio/audio_reader.h"

#include <mpg123.h>

namespace calltune {

/// Where every `step`-th MPEG frame starts in a file.
struct MpegIndex {
    std::vector<off_t> offsets;
    off_t step = 0;
};

/// Decodes MP3 with libmpg123, since libsndfile trusts a guessed length and can lose most of a file by it.
class MpegDecoder : public AudioDecoder
{
public:
    /// Throws Error if no frame decodes. With no index, seeks are as exact but walk through the file.
    explicit MpegDecoder(const QString& path, const MpegIndex* index = nullptr);

    static AudioInfo probe(const QString& path, const Task& task);

private:
    bool jump(std::int64_t frame) override;
    std::int64_t decode(float* interleaved, std::int64_t maxFrames) override;

    /// Reads the Xing and LAME headers, if there are any.
    void readStatedLength();

    /// Fills the library's index, and returns a frame shortly before the end.
    std::int64_t scan(const Task& task);

    std::int64_t m_delayFrames = 0; ///< The delay of encoder and decoder, which is no part of the recording.
    std::int64_t m_statedFrames = 0;
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> m_handle{mpg123_new(nullptr, nullptr), mpg123_delete};
};

} // namespace calltune

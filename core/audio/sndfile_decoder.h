#pragma once

#include "core/audio/audio_decoder.h"
#include "core/audio/audio_reader.h"
#include "core/audio/containers.h"

#include <sndfile.h>

namespace calltune {

/// Decodes all that libsndfile reads, and the samples that an unfinished header leaves out.
class SndfileDecoder : public AudioDecoder
{
public:
    /// Throws Error, with the format's name where it is known.
    explicit SndfileDecoder(const QString& path);

    static AudioInfo probe(const QString& path, const Task& task);

private:
    bool jump(std::int64_t frame) override;
    std::int64_t decode(float* interleaved, std::int64_t maxFrames) override;

    /// Opens the file anew at frame 0. Returns the library's complaint, which is empty on success.
    QString open();
    bool hasUnstatedSamples() const { return m_chunk && m_chunk->heldBytes > m_chunk->statedBytes; }
    int container() const { return m_format.format & SF_FORMAT_TYPEMASK; }

    std::optional<SampleChunk> m_chunk;
    std::int64_t m_originBytes = 0; ///< Where the file starts for the library: past the header when read as raw.
    SF_INFO m_format{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> m_handle{nullptr, sf_close};
};

} // namespace calltune

#pragma once

#include "core/audio/audio_decoder.h"
#include "core/audio/audio_reader.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

namespace calltune {

/// Decodes Ogg Vorbis with libvorbisfile, since libsndfile misplaces jumps into short files, cut files and last pages.
class VorbisDecoder : public AudioDecoder
{
public:
    /// Throws Error if the headers are damaged.
    explicit VorbisDecoder(const QString& path);
    ~VorbisDecoder() override;

    static AudioInfo probe(const QString& path);

private:
    bool jump(std::int64_t frame) override;
    std::int64_t decode(float* interleaved, std::int64_t maxFrames) override;

    /// Streams joined end to end are links, and each may have its own rate and channels.
    bool hasFirstFormat(int link);

    OggVorbis_File m_stream{};
};

} // namespace calltune

#pragma once

#include <QFile>

#include <cstdint>
#include <optional>

// What the decoding libraries do not tell about a file. Each function moves the position in the file.

namespace calltune {

/// The library that a file needs.
enum class Codec { Mpeg, Vorbis, Other };

/// Goes by the content, and by the name only where that says nothing.
Codec codecOf(QFile& file);

/// The name of the file's format if it is a known one that CallTune does not decode, or else an empty string.
QString foreignFormatOf(QIODevice& file);

/// Whether an Ogg file ends with a whole page that closes its stream.
bool endsAsWholeOgg(QIODevice& file);

/// Where a WAV, RF64 or AIFF file keeps its samples.
struct SampleChunk {
    std::int64_t offset = 0;
    std::int64_t statedBytes = 0; ///< 0 where the writer left the size open.
    std::int64_t heldBytes = 0;   ///< Fewer in a cut file; more where the recorder never finished the header.
    bool bigEndian = false;
};

std::optional<SampleChunk> findSampleChunk(QIODevice& file);

} // namespace calltune

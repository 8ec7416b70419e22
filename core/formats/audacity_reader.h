#pragma once

#include "core/formats/preview.h"

namespace calltune {

/// Whether the file is a label track: no header, and lines of start, end and text. An empty file is one with no labels.
bool isAudacityTrack(const Preview& preview);

/// Whether all of the track's first lines carry scores, as BirdNET's do.
bool hasAudacityScores(const Preview& preview);

/// Reads a track into columns with the usual roles: scores and names come out of the text, and frequencies out of
/// the lines that start with a backslash.
Sheet readAudacityTrack(TextFile& file, const Preview& preview, Purpose purpose);

} // namespace calltune

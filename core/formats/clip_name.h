#pragma once

#include "core/formats/sheet.h"

namespace calltune {

/// Whether `text` names a clip as BirdNET does: <score>_<n>_<recording>_<start>s_<end>s.wav.
bool isClipName(std::string_view text);

/// Adds the columns that the sheet's clip names hold: recording, start, end and, unless it has one, the score.
void expandClipNames(Sheet& sheet);

} // namespace calltune

#pragma once

#include "core/formats/score_sheet.h"

namespace calltune {

struct ScoreRange {
    Scale scale;
    double lowest; ///< Infinite if there is no score.
};

/// Decides once for a whole run what its scores are, unless the user has said so. Throws Error, locating the score,
/// where that is ambiguous or a score does not fit the scale.
ScoreRange scoreRangeOf(std::span<const ScoreSheet> sheets, std::optional<Scale> stated);

} // namespace calltune

#pragma once

#include "core/formats/score_sheet.h"

namespace calltune {

struct RowPlacement {
    RowsPtr rows;
    std::vector<int> recordingIds; ///< In the catalogue, of the recordings in `rows`.
    /// A detection list whose windows have no one length and hop, so that only the listed ones are rows.
    bool isIrregular = false;
};

/// Decides the rows of a run's table, and sets each sheet's `rows`. A dense table has the rows that it lists. A
/// detection list has every window of its length and hop, from 0 to each recording's end.
RowPlacement placeRows(std::span<ScoreSheet> sheets, const PairedRecordings& paired, const ReadOptions& options);

} // namespace calltune

#pragma once

#include "core/formats/placed_sheet.h"

namespace calltune {

/// A sheet of scores on its way into a run's table.
struct ScoreSheet {
    PlacedSheet placed;
    /// The class of each column of a wide sheet, or of each row of another; negative if there is none.
    std::vector<int> classes;
    /// The table's row for each of the sheet's; -1 if it is left out.
    std::vector<int> rows;

    const Sheet& sheet() const { return placed.sheet; }
    bool isWide() const { return placed.sheet.layout->is(Layout::Wide); }
    /// Whether a row has any score that is not ignored.
    bool counts(int row) const { return isWide() || classes[row] >= 0; }
};

/// What is known of all recordings, by their ids in the catalogue, once every source is paired.
struct PairedRecordings {
    QStringList names;
    std::vector<char> kept;
    /// Where a detection list's windows end.
    std::vector<double> endSeconds;
};

} // namespace calltune

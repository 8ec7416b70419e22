#pragma once

#include "core/formats/placed_sheet.h"
#include "core/table/class_numbering.h"
#include "core/table/labels.h"

namespace calltune {

/// How to take one source of labels.
struct LabelReading {
    bool listsAbsences = false;
    /// Whether what it does not list is unknown. Unset, its layout decides.
    std::optional<bool> partial;
};

/// Adds what a sheet says to `recordings`, which is indexed by the catalogue's ids. Classes get `numbering`'s numbers.
/// Returns whether the sheet was taken as partial.
bool addLabels(const PlacedSheet& placed, LabelReading reading, ClassNumbering& numbering,
               std::vector<RecordingLabels>& recordings);

} // namespace calltune

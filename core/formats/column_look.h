#pragma once

#include "core/formats/preview.h"

namespace calltune {

/// What the first values of a column look like: how many of them are of each kind.
struct ColumnLook {
    ColumnLook(const Preview& preview, std::size_t column);

    int values = 0; ///< Cells that are not missing.
    int numbers = 0;
    int digits = 0;    ///< Whole numbers, written with no sign or mark.
    int fractions = 0; ///< Numbers that are not whole.
    int presences = 0; ///< Such as 0 and 1, or true and false.
    int rowIds = 0;    ///< <recording>_<end second>
    int clipNames = 0;
    int audioFiles = 0;

    bool isEmpty() const { return values == 0; }
    /// One number is enough, so that a bad cell is reported where it stands and does not hide its column.
    bool isNumeric() const { return isEmpty() || numbers > 0; }
    bool all(int count) const { return values > 0 && count == values; }
    bool most(int count) const { return 2 * count > values; }
};

} // namespace calltune

#pragma once

#include "core/metrics/truth.h"

namespace calltune {

/// Calls `visit(row, score, isPresent)` by ascending row for each of a class's known cells that has a score.
/// `column` is on the scored rows.
template <typename Visit>
void forEachKnownCell(const Truth& truth, int classIndex, const Column& column, const Visit& visit)
{
    const ClassTruth& known = truth.classes()[classIndex];
    const auto walker = [](const std::vector<int>& rows) {
        return [next = rows.begin(), end = rows.end()](int row) mutable {
            while (next != end && *next < row)
                ++next;
            return next != end && *next == row;
        };
    };
    auto isPresent = walker(known.present);
    auto isAbsent = walker(known.absent);
    auto isUnknown = walker(known.unknown);
    auto full = truth.fullRows().begin();
    const auto fullEnd = truth.fullRows().end();
    for (int position = 0, count = column.size(); position < count; ++position) {
        const int row = column.rowAt(position);
        while (full != fullEnd && full->end <= row)
            ++full;
        const bool present = isPresent(row);
        if (present || (full != fullEnd && full->begin <= row ? !isUnknown(row) : isAbsent(row)))
            visit(row, column.values[position], present);
    }
}

} // namespace calltune

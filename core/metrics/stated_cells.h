#pragma once

#include "core/metrics/truth.h"

namespace calltune {

/// What people stated of a table's cells, by label or verdict. An absence that only follows from full labels is not
/// stated. Its cost follows the recordings that have labels.
class StatedCells
{
public:
    StatedCells(const ScoreTable& table, const Labels& labels);

    /// `row` is one of the table's, in that recording.
    Presence at(int recording, int row, int classIndex) const;

private:
    RowsPtr m_rows;
    Truth m_truth;
};

} // namespace calltune

#pragma once

#include "core/table/score_table.h"

namespace calltune {

/// The rows of one recording that each column of pixels shows: those whose centres it holds, or else the nearest one
/// that reaches over its own centre. All species of a dense table share it.
class PixelRows
{
public:
    /// `rows` have times. `span` is cut into `columns` equal parts.
    PixelRows(RowsPtr rows, int recording, Span span, int columns);

    bool isFor(const RowsPtr& rows, int recording, Span span, int columns) const;
    /// Raises each of `highest` to a dense column's highest probability there.
    void raise(std::span<float> highest, const ScoreColumn& column) const;

private:
    RowsPtr m_rows;
    int m_recording;
    Span m_span;
    std::vector<RowRange> m_ranges;
};

} // namespace calltune

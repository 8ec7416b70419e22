#pragma once

#include "core/table/score_table.h"

#include <functional>

namespace calltune {

/// The calibrated scores of a few rows, row by row. A table is held by columns, so gathering some rows at once costs
/// far less than one at a time.
class ScoreTile
{
public:
    /// A negative row is a gap, whose scores mean nothing.
    ScoreTile(std::span<const ScoreColumn> columns, std::span<const int> rows, Scale scale);

    std::span<const double> row(std::size_t index) const { return all().subspan(index * m_width, m_width); }
    std::span<const double> all() const { return m_scores; }

private:
    std::size_t m_width;
    std::vector<double> m_scores;
};

/// Neighbouring columns of scores in a file, or one column of anything else.
struct ColumnRun {
    int position;
    int firstScore; ///< How many columns of scores come before it.
    int scoreCount;
};

std::vector<ColumnRun> columnRuns(qsizetype columnCount, const std::function<bool(int position)>& holdsScores);

} // namespace calltune

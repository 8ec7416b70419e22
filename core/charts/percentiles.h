#pragma once

#include "core/table/score_table.h"

#include <array>
#include <map>

namespace calltune {

constexpr std::array percentileRanks{1, 25, 50, 75, 99};
using Percentiles = std::array<double, percentileRanks.size()>;

/// Percentiles of classes' scores, by nearest rank. It remembers those of the stored scores, and keeps their columns
/// alive, so that another factor on the same column costs nothing.
class PercentileCache
{
public:
    /// Of the calibrated logits; in a detection list, of those that it lists. Unset for an empty column.
    std::optional<Percentiles> logitsOf(const ScoreColumn& column);

    /// Forgets the columns that were not asked for since the last call.
    void dropUnused() { m_earlier = std::exchange(m_used, {}); }

private:
    std::map<ColumnPtr, Percentiles> m_used;
    std::map<ColumnPtr, Percentiles> m_earlier;
};

} // namespace calltune

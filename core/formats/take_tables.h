#pragma once

#include "core/formats/run.h"

namespace calltune {

/// The runs' tables, for a pipeline of one use. Dense runs are left with their rows and classes but no scores.
inline std::vector<ScoreTable> takeTables(std::span<Run> runs)
{
    std::vector<ScoreTable> tables;
    for (Run& run : runs) {
        tables.push_back(run.table);
        if (!run.table.sparse)
            std::ranges::fill(run.table.columns, ScoreColumn{share({}), Calibration(run.table.scale)});
    }
    return tables;
}

} // namespace calltune

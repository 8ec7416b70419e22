#pragma once

#include "core/base/task.h"
#include "core/formats/preview.h"

namespace calltune {

/// Reads all rows under the preview's header into the columns of `sheet`, on all cores. Empty rows, comments and
/// repeats of the header are skipped. Throws Error, with line and column, for a cell that is no number in a numeric
/// column, and for a row that is wider than the header.
void readBody(TextFile& file, const Preview& preview, Sheet& sheet, const Task& task = {});

} // namespace calltune

#pragma once

#include "core/exports/export.h"

namespace calltune {

/// The first run's lines, with the recipe's result in place of its scores.
extern const ExportFormat sameRowsFormat;

/// The lines of the request's sample, with the result in place of its placeholders.
qint64 writeRowsLikeSample(const ExportJob& job);

} // namespace calltune

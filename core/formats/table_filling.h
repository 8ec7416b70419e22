#pragma once

#include "core/formats/run.h"
#include "core/formats/score_sheet.h"

#include <QSet>

namespace calltune {

// Both move the sheets' scores into the columns of a run whose rows and scale are set, and count what is listed.
// `keys` names the sheets' class numbers. They throw Error for two different scores in one cell.

/// Sheets that all hold the same rows are averaged.
void fillDense(Run& run, std::span<ScoreSheet> sheets, const QStringList& keys);

/// The table gets the classes with a score and the `labelled` ones, by name, and the sheets are renumbered to match.
void fillSparse(Run& run, std::span<ScoreSheet> sheets, const QStringList& keys, const QSet<QString>& labelled);

} // namespace calltune

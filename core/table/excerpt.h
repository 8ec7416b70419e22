#pragma once

#include "core/table/score_table.h"

#include <QSet>

namespace calltune {

/// A copy of the table with only these of its recordings, in their order in the table.
ScoreTable excerptOf(const ScoreTable& table, const QSet<QString>& recordings);

} // namespace calltune

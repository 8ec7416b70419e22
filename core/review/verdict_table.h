#pragma once

#include "core/review/review_sample.h"

// Tables for spreadsheets that open again as labels: `recording,start,end,class,score,verdict,sampling_chance`, with
// the score that `raw` has, and a chance of 0 for a verdict from a queue. Each is written whole or not at all, and
// never over the workspace's files or `otherInputs`. Both return how many lines they wrote, and throw Error.

namespace calltune {

/// All of the workspace's verdicts, by recording and time.
qint64 writeVerdictTable(const QString& path, const Workspace& workspace, const ScoreTable& raw,
                         const QStringList& otherInputs = {});

/// The samples' clips in their order, to be judged elsewhere, and then all other verdicts. A clip that has no verdict
/// gets an empty one. The chances are those that hold once all are filled in.
qint64 writeSampleTable(const QString& path, const Workspace& workspace, const ScoreTable& raw,
                        std::span<const ReviewSample> samples, const QStringList& otherInputs = {});

} // namespace calltune

#pragma once

#include "app/cli/command.h"
#include "app/cli/session.h"
#include "core/season/split_metrics.h"

namespace calltune::cli {

/// What `--by` names, if it is given. Throws UsageError.
std::optional<SeasonSplit> seasonSplitFrom(const Arguments& arguments);

/// The places of the session's recordings. Says on standard error what the split needs and they lack.
std::shared_ptr<const RecordingPlaces> placesFor(const Session& session, SeasonSplit split);

/// Adds a line and an object for each group of a measured analysis, and writes `--by-csv`.
void addSplitMetrics(Report& report, const Arguments& arguments, const Session& session, const Analysis& analysis,
                     const MetricList& metrics, SeasonSplit split);

/// The same for a row task, whose `--by` names a column.
void addColumnSplit(Report& report, const Arguments& arguments, const Session& session, const Analysis& analysis,
                    const MetricList& metrics);

} // namespace calltune::cli

#pragma once

#include "core/season/season_bins.h"

namespace calltune {

/// Metrics within each site, period or hour in which labelled recordings start.
struct SplitMetrics {
    SeasonSplit split;
    MetricList metrics;
    RecordingGroups groups;
    std::vector<SeasonKey> keys; ///< One for each group.
    std::vector<GroupMeasures> measured;
};

/// `scored` is of a table with these rows. Only the recordings that pass the filter count.
SplitMetrics splitMetrics(const Scored& scored, const Rows& rows, const MetricList& metrics,
                          const RecordingPlaces& places, SeasonSplit split, const RecordingFilter& filter = {},
                          const Task& task = {});

} // namespace calltune

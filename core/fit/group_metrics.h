#pragma once

#include "core/base/task.h"
#include "core/metrics/metric.h"

namespace calltune {

/// A table's recordings, parted by site, by date, or by anything else that holds for a whole recording.
struct RecordingGroups {
    QStringList names;
    /// For each of the table's recordings, an index into `names`, or -1 to leave it out.
    std::vector<int> ofRecording;

    /// From each recording's group by name. The groups are sorted as people count ("2" before "10"), the empty name
    /// last.
    static RecordingGroups fromNames(const QStringList& nameOfRecording);
};

/// One group's part of the labelled data.
struct GroupMeasures {
    int group = 0;
    int recordings = 0;
    int rows = 0;
    qint64 present = 0; ///< Cells.
    /// One for each metric: its value on this group's recordings alone, or NaN where there is nothing to measure.
    std::vector<double> values;
};

/// Each metric within each group that has a scored row. The scores are read once, however many groups there are.
std::vector<GroupMeasures> measureGroups(const Scored& scored, const MetricList& metrics, const RecordingGroups& groups,
                                         const Task& task = {});

/// The metric's part in each group, as if the group were all of the table. `ready` may be the metric's live form on
/// `scored`, which spares making one.
std::vector<Tally> tallyGroups(const Scored& scored, const Metric& metric, std::span<const int> groupOfRecording,
                               int groupCount, const Task& task = {}, const RowMetric* ready = nullptr);

/// Sums `size` tallies over the classes that count, on all cores, and in the same order on any number of them.
std::vector<Tally> sumOverClasses(const Truth& truth, int size,
                                  const std::function<void(int classIndex, std::span<Tally> sums)>& add,
                                  const Task& task = {});

} // namespace calltune

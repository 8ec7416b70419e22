#pragma once

#include "core/fit/group_metrics.h"
#include "core/table/row_details.h"
#include "core/workspace/analysis.h"

namespace calltune {

/// Metrics within each value of a column.
struct ColumnSplit {
    QString column;
    RecordingGroups groups;
    std::vector<GroupMeasures> measured;
};

/// Values that differ only in letter case, as "His" and "his" do, are one group. Throws Error if there is no column of
/// that name.
ColumnSplit splitByColumn(const Analysis& analysis, const RowDetails& details, const QString& column,
                          const MetricList& metrics, const Task& task = {});

/// The names of the columns that part the rows, those with the fewest values first.
QStringList columnsToSplitBy(const RowDetails& details);

} // namespace calltune

#include "core/tasks/rows/column_split.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/fit/weighted_metric.h"

namespace calltune {

ColumnSplit splitByColumn(const Analysis& analysis, const RowDetails& details, const QString& column,
                          const MetricList& metrics, const Task& task)
{
    auto found = std::ranges::find(details.columns, column, &DetailColumn::name);
    if (found == details.columns.end())
        found = std::ranges::find(details.columns, folded(column),
                                  [](const DetailColumn& each) { return folded(each.name); });
    if (found == details.columns.end()) {
        const QStringList others = columnsToSplitBy(details);
        throw Error(QString("No table has a column %1 to split by. %2.")
                        .arg(quoted(column),
                             others.isEmpty() ? "Add one that has (--details)" : "They have " + someOf(others, 12)));
    }
    QHash<QString, QString> spellings;
    for (const QString& value : found->values) {
        QString& spelling = spellings[value.toLower()];
        spelling = std::max(spelling, value);
    }
    QStringList names;
    for (const QString& id : analysis.table().rows->recordings())
        names << spellings.value(details.at(*found, id).toLower());
    ColumnSplit split{found->name, RecordingGroups::fromNames(names)};
    split.measured = measureGroups(scoredOf(analysis.table(), analysis.sharedTruth(), analysis.threshold()), metrics,
                                   split.groups, task);
    return split;
}

QStringList columnsToSplitBy(const RowDetails& details)
{
    QList<DetailColumn> columns = details.columns;
    columns.removeIf([](const DetailColumn& column) { return column.distinctCount < 2; });
    std::ranges::stable_sort(
        columns, {}, [](const DetailColumn& column) { return std::pair(column.isProse, column.distinctCount); });
    QStringList names;
    for (const DetailColumn& column : std::as_const(columns))
        names << column.name;
    return names;
}

} // namespace calltune

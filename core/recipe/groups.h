#pragma once

#include "core/recipe/mean.h"
#include "core/table/column.h"

namespace calltune {

/// Makes a column with one row for each of `groups`, whose begins and ends both ascend. `reduce(index, positions)`
/// gives the value from those positions in `column.values`. A sparse column stays sparse: a group with no listed row,
/// or whose value is `missing`, is left out, at no cost.
template <typename Reduce>
ColumnPtr reduceGroups(const Column& column, std::span<const RowRange> groups, double missing, const Reduce& reduce)
{
    Column result{.sparse = column.sparse};
    if (!column.sparse)
        result.values.reserve(groups.size());
    for (auto group = groups.begin(); group != groups.end();) {
        const RowRange positions = column.positions(*group);
        if (positions.size() > 0 || !column.sparse) {
            const auto index = int(group++ - groups.begin());
            if (const double value = reduce(index, positions); value != missing || !column.sparse)
                result.append(index, value);
        } else if (positions.begin == column.size()) {
            break;
        } else {
            group = std::ranges::upper_bound(group + 1, groups.end(), column.rows[positions.begin], {}, &RowRange::end);
        }
    }
    return share(std::move(result));
}

/// Makes a column in which `change(scores, rowCount)` has rewritten the listed scores of each recording.
template <typename Change>
ColumnPtr changeByRecording(const Column& column, const Rows& rows, const Change& change)
{
    Column result = column;
    for (int position = 0; position < column.size();) {
        const RowRange range = rows.of(rows.recordingOf(column.rowAt(position)));
        const RowRange positions = column.positions(range);
        change(std::span(result.values).subspan(positions.begin, positions.size()), range.size());
        position = positions.end;
    }
    return share(std::move(result));
}

/// Makes a column of `change(score)` for each listed score.
template <typename Change>
ColumnPtr changeEach(const Column& column, const Change& change)
{
    Column result = column;
    for (double& value : result.values)
        value = change(value);
    return share(std::move(result));
}

/// The mean of the `k` highest probabilities among `rowCount` rows, of which those not in `scores` are 0.
/// Reorders `scores`.
inline Chance meanOfHighest(std::span<double> scores, int rowCount, int k, Scale scale)
{
    const int count = std::min(k, rowCount);
    const int listed = std::min(count, int(scores.size()));
    if (listed < std::ssize(scores))
        std::ranges::partial_sort(scores, scores.begin() + listed, std::greater());
    Mean mean;
    for (const double score : scores.first(listed))
        mean.add(Chance::of(score, scale));
    mean.add(Chance(), count - listed);
    return mean.chance();
}

} // namespace calltune

#include "core/charts/examples.h"

namespace calltune {
namespace {

RecordingPart placeIn(const Rows& rows, int recording, Span span)
{
    // Windows that are only numbered have no time to go to.
    return {rows.recordings()[recording], rows.timing() == Rows::Timing::Timed ? span : wholeRecording};
}

std::vector<RecordingPart> placesOfHighest(std::vector<std::pair<double, int>> pairs, int count, const Rows& rows)
{
    std::vector<RecordingPart> places;
    for (const int row : rowsOfHighest(std::move(pairs), count)) {
        const int recording = rows.recordingOf(row);
        places.push_back(placeIn(rows, recording, rows.span(recording, row)));
    }
    return places;
}

} // namespace

std::vector<int> rowsOfHighest(std::vector<std::pair<double, int>> pairs, int count)
{
    std::vector<int> rows(std::min<std::size_t>(count, pairs.size()));
    const auto last = pairs.begin() + std::ssize(rows);
    std::ranges::partial_sort(pairs, last, {}, [](auto pair) { return std::pair(-pair.first, pair.second); });
    std::transform(pairs.begin(), last, rows.begin(), [](auto pair) { return pair.second; });
    return rows;
}

std::vector<RecordingPart> placesOf(std::span<const int> scoredRows, const Truth& truth, const Rows& rows)
{
    std::vector<RecordingPart> places;
    for (const int row : scoredRows)
        places.push_back(placeIn(rows, truth.recordingOf(row), truth.spanOf(row)));
    return places;
}

std::vector<RecordingPart> highestPlaces(const ScoreTable& table, int classIndex, int count)
{
    const Column& column = *table.columns[classIndex].data;
    std::vector<std::pair<double, int>> scores(column.size());
    for (int position = 0; position < column.size(); ++position)
        scores[position] = {column.values[position], column.rowAt(position)};
    return placesOfHighest(std::move(scores), count, *table.rows);
}

std::vector<RecordingPart> mostChangedPlaces(const ScoreTable& before, const ScoreTable& after,
                                             const QString& className, int count)
{
    const auto earlier = int(before.classes.indexOf(className));
    const auto later = int(after.classes.indexOf(className));
    if (later < 0)
        return earlier < 0 ? std::vector<RecordingPart>() : highestPlaces(before, earlier, count);
    if (earlier < 0 || *before.rows != *after.rows)
        return highestPlaces(after, later, count);

    const ScoreColumn& a = before.columns[earlier];
    const ScoreColumn& b = after.columns[later];
    std::vector<int> rows;
    for (const Column* column : {a.data.get(), b.data.get()}) {
        for (int position = 0; position < column->size(); ++position)
            rows.push_back(column->rowAt(position));
    }
    std::ranges::inplace_merge(rows, rows.begin() + a.data->size());
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    std::vector<std::pair<double, int>> changes;
    changes.reserve(rows.size());
    for (const int row : rows)
        changes.emplace_back(std::abs(b.probabilityAt(row) - a.probabilityAt(row)), row);
    return placesOfHighest(std::move(changes), count, *after.rows);
}

} // namespace calltune

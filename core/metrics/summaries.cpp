#include "core/metrics/summaries.h"

#include "core/base/parallel.h"
#include "core/table/scores_simd.h"

#include <atomic>
#include <numeric>

namespace calltune {
namespace {

/// Calls `work(first, last)` on all cores, with runs of recordings that are worth a task each.
template <typename Work>
void forRecordingRuns(const Rows& rows, const Task& task, const Work& work)
{
    const int size = std::max(1, rows.recordingCount() / (16 * workerCount()));
    parallelFor((rows.recordingCount() + size - 1) / size, [&](qint64 piece) {
        task.check();
        work(int(piece) * size, std::min(rows.recordingCount(), int(piece + 1) * size));
    });
}

/// Calls `visit(recording, scores)` for each of these recordings that has a score in the column.
template <typename Visit>
void forEachRecording(const Column& column, const Rows& rows, int first, int last, const Visit& visit)
{
    const RowRange all = column.positions({rows.of(first).begin, rows.of(last - 1).end});
    for (int position = all.begin, recording = first; position < all.end; ++recording) {
        // A rare species skips most recordings.
        if (rows.of(recording).end <= column.rowAt(position))
            recording = rows.recordingOf(column.rowAt(position));
        const int endRow = rows.of(recording).end;
        int end = column.sparse ? position : endRow;
        while (end < all.end && column.rowAt(end) < endRow)
            ++end;
        visit(recording, std::span(column.values).subspan(position, end - position));
        position = end;
    }
}

std::vector<int> topClassesIn(const ScoreTable& table, RowRange range)
{
    std::vector<int> classes(range.size(), -1);
    std::vector<double> keys(range.size(), lowestScore(table.scale));
    for (int index = 0; index < table.classCount(); ++index) {
        const auto& [column, calibration] = table.columns[index];
        const RowRange positions = column->positions(range);
        for (int position = positions.begin; position < positions.end; ++position) {
            const int at = column->rowAt(position) - range.begin;
            if (const double key = calibration.key(column->values[position]); key > keys[at]) {
                keys[at] = key;
                classes[at] = index;
            }
        }
    }
    return classes;
}

void countErrors(const Scored& scored, std::vector<RecordingSummary>& summaries, const Task& task)
{
    const Truth& truth = *scored.truth;
    std::vector<std::atomic<int>> errors(summaries.size());
    parallelFor(std::ssize(scored.columns), [&](qint64 index) {
        task.check();
        const ScoreColumn& column = scored.columns[index];
        const ClassTruth& known = truth.classes()[index];
        const double cut = column.calibration.cut(scored.threshold);
        for (const int row : known.present) {
            if (column.scoreAt(row) < cut)
                ++errors[truth.recordingOf(row)];
        }
        int recording = 0;
        for (int position = 0; position < column.data->size(); ++position) {
            const int row = column.data->rowAt(position);
            if (column.data->values[position] < cut || truth.presenceAt(row, int(index)) != Presence::Absent)
                continue;
            recording = row < truth.rowsOf(recording).end ? recording : truth.recordingOf(row);
            ++errors[recording];
        }
    });
    for (int recording = 0; recording < std::ssize(summaries); ++recording)
        summaries[recording].errors = truth.rowsOf(recording).size() > 0 ? errors[recording].load() : -1;
}

} // namespace

ClassShare shareOf(const ScoreTable& table, int classIndex, double threshold)
{
    const auto& [column, calibration] = table.columns[classIndex];
    const int detections = simd::countReaching(column->values, calibration.cut(threshold));
    double sum = table.sparse ? detections : 0;
    constexpr int batch = 1024;
    std::vector<double> some;
    for (int first = 0; first < column->size() && !table.sparse; first += batch) {
        const std::span scores = column->valuesIn({first, std::min(first + batch, column->size())});
        some.assign(scores.begin(), scores.end());
        simd::toProbabilities(calibration, some);
        sum += std::reduce(some.begin(), some.end());
    }
    return {sum / std::max(1, table.rows->count()), detections};
}

std::vector<ClassShare> sharesOf(const ScoreTable& table, double threshold, const Task& task)
{
    std::vector<ClassShare> shares(table.classCount());
    parallelFor(table.classCount(), [&](qint64 index) {
        task.check();
        shares[index] = shareOf(table, int(index), threshold);
    });
    return shares;
}

double topChangedShare(const ScoreTable& before, const ScoreTable& after, const Task& task)
{
    std::atomic<qint64> changed = 0;
    std::atomic<qint64> rows = 0;
    forRecordingRuns(*after.rows, task, [&](int first, int last) {
        const RowRange range{after.rows->of(first).begin, after.rows->of(last - 1).end};
        const std::vector<int> was = topClassesIn(before, range);
        const std::vector<int> is = topClassesIn(after, range);
        rows += std::ranges::count_if(is, [](int index) { return index >= 0; });
        changed += std::inner_product(was.begin(), was.end(), is.begin(), qint64(0), std::plus(), std::not_equal_to());
    });
    return Tally{double(changed), double(rows)}.value();
}

std::vector<double> peakKeysIn(const ScoreTable& table, int recording)
{
    std::vector<double> keys;
    for (const auto& [column, calibration] : table.columns) {
        const std::span scores = column->valuesIn(table.rows->of(recording));
        keys.push_back(scores.empty() ? lowestScore(table.scale) : calibration.key(std::ranges::max(scores)));
    }
    return keys;
}

std::vector<RecordingSummary> summariseRecordings(const ScoreTable& table, const ScoreTable& raw, const Scored* scored,
                                                  double threshold, const Task& task)
{
    std::vector<RecordingSummary> summaries(table.rows->recordingCount());
    forRecordingRuns(*table.rows, task, [&](int first, int last) {
        for (int index = 0; index < table.classCount(); ++index) {
            const ScoreColumn& column = table.columns[index];
            const ScoreColumn& rawColumn = raw.columns[index];
            if (isNoCall(table.classes[index]))
                continue;
            forEachRecording(
                *column.data, *table.rows, first, last, [&](int recording, std::span<const double> scores) {
                    const double highest = std::ranges::max(scores);
                    const double peak = column.calibration.probability(highest);
                    RecordingSummary& summary = summaries[recording];
                    summary.speciesCount += int(peak >= threshold);
                    summary.uncertainty += std::pow(
                        peak < threshold ? peak / threshold : std::max(0.0, 1 - peak) / std::max(1e-9, 1 - threshold),
                        2);
                    if (peak > summary.topProbability) {
                        summary.topProbability = peak;
                        summary.topClass = index;
                    }
                    const std::span rawScores =
                        rawColumn.data == column.data ? scores : rawColumn.data->valuesIn(raw.rows->of(recording));
                    const double rawPeak =
                        rawScores.empty() ? 0
                                          : rawColumn.calibration.probability(
                                                rawColumn.data == column.data ? highest : std::ranges::max(rawScores));
                    summary.change = std::max(summary.change, std::abs(peak - rawPeak));
                });
        }
    });
    if (scored != nullptr)
        countErrors(*scored, summaries, task);
    return summaries;
}

} // namespace calltune

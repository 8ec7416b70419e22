#include "core/review/queue_clips.h"

#include <QSet>

namespace calltune {
namespace {

/// -1 if the span marks no row.
int peakRowIn(const Rows& rows, int recording, Span span, const ScoreColumn& column)
{
    const bool takesAll = span == wholeRecording || rows.timing() == Rows::Timing::Whole;
    const RowRange range = takesAll ? rows.of(recording) : rows.near(recording, span);
    const auto rank = [&](int row) { return std::pair(column.scoreAt(row), rows.span(recording, row).overlap(span)); };
    int peak = -1;
    for (int row = range.begin; row < range.end; ++row) {
        if ((takesAll || marks(span, rows.span(recording, row))) && (peak < 0 || rank(row) > rank(peak)))
            peak = row;
    }
    return peak;
}

std::vector<Span> siblingsOf(const Rows& rows, int recording, int peak, Span call)
{
    constexpr double longestCallSeconds = 10;
    std::vector<Span> siblings;
    if (rows.span(recording, peak).length() >= shortestClipSeconds || call.length() > longestCallSeconds)
        return siblings;
    const RowRange range = rows.near(recording, call);
    for (int row = range.begin; row < range.end; ++row) {
        if (const Span span = rows.span(recording, row); row != peak && call.contains(span.centre()))
            siblings.push_back(span);
    }
    return siblings;
}

} // namespace

std::vector<ReviewClip> clipsOfQueue(std::span<const QueueItem> items, const ScoreTable& table, int most)
{
    std::vector<ReviewClip> clips;
    QSet<std::pair<int, int>> taken;
    for (const QueueItem& item : items) {
        if (std::ssize(clips) == most)
            break;
        const auto classIndex = int(table.classes.indexOf(item.className));
        const int recording = table.rows->indexOf(item.recording);
        if (classIndex < 0 || recording < 0)
            continue;
        const ScoreColumn& column = table.columns[classIndex];
        const int row = peakRowIn(*table.rows, recording, item.span, column);
        if (row >= 0 && !taken.contains({row, classIndex})) {
            taken.insert({row, classIndex});
            clips.push_back({item.recording, item.className, table.rows->span(recording, row),
                             column.probabilityAt(row), siblingsOf(*table.rows, recording, row, item.span)});
        }
    }
    return clips;
}

} // namespace calltune

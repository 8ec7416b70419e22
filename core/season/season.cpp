#include "core/season/season.h"

#include "core/base/parallel.h"

#include <numeric>

namespace calltune {

struct Season::Merged {
    int recording = -1;
    Span span;
    int windows = 0;
    double peak = 0; ///< A stored score.
    bool isConfirmed = false;
};

qint64 detectionsIn(std::span<const SeasonCount> counts)
{
    return std::transform_reduce(counts.begin(), counts.end(), qint64(0), std::plus(),
                                 std::mem_fn(&SeasonCount::detections));
}

Season::Season(std::shared_ptr<const RecordingPlaces> places, std::shared_ptr<const Effort> effort, ScoreTable table,
               double threshold, const Labels& labels, RecordingFilter filter)
    : m_places(std::move(places)),
      m_effort(std::move(effort)),
      m_table(std::move(table)),
      m_threshold(threshold),
      m_filter(std::move(filter)),
      m_stated(std::make_shared<StatedCells>(m_table, labels)),
      m_heardOf(m_table.rows->recordingCount())
{
    for (int heard = 0; heard < std::ssize(m_effort->recordings); ++heard) {
        if (const int recording = m_table.rows->indexOf(m_effort->recordings[heard].name); recording >= 0)
            m_heardOf[recording] = heard;
    }
}

/// Calls `visit(merged, bin)` by recording and time.
template <typename Visit>
void Season::forEachDetection(int classIndex, const SeasonBins& bins, const Visit& visit) const
{
    if (isNoCall(m_table.classes[classIndex]))
        return;
    const Rows& rows = *m_table.rows;
    const Column& column = *m_table.columns[classIndex].data;
    const double cut = m_table.columns[classIndex].calibration.cut(m_threshold);
    Merged open;
    const auto close = [&] {
        const std::span pieces =
            open.windows > 0 ? bins.piecesOf(m_heardOf[open.recording]) : std::span<const SeasonBins::Piece>();
        if (pieces.empty())
            return;
        const double start = rows.timing() == Rows::Timing::Timed ? open.span.start + timeTolerance : 0;
        const auto endOf = [](const SeasonBins::Piece& piece) { return piece.span.end; };
        visit(open, std::ranges::upper_bound(pieces.first(pieces.size() - 1), start, {}, endOf)->bin);
    };
    int recording = 0;
    for (int position = 0; position < column.size(); ++position) {
        const double score = column.values[position];
        if (score < cut)
            continue;
        const int row = column.rowAt(position);
        if (row >= rows.of(recording).end)
            recording = rows.recordingOf(row);
        const Presence stated = m_stated->at(recording, row, classIndex);
        if (stated == Presence::Absent)
            continue;
        const Span span = rows.span(recording, row);
        if (recording != open.recording || span.start > open.span.end + timeTolerance) {
            close();
            open = {recording, span, 0, score};
        }
        open.span.end = std::max(open.span.end, span.end);
        open.peak = std::max(open.peak, score);
        open.isConfirmed = open.isConfirmed || stated == Presence::Present;
        ++open.windows;
    }
    close();
}

SeasonTable Season::count(SeasonSplit split, std::optional<int> onlyClass, const Task& task) const
{
    SeasonTable counts{binsBy(split), std::vector<std::vector<SeasonCount>>(m_table.classCount())};
    const bool isTimed = m_table.rows->timing() == Rows::Timing::Timed;
    // Each stripe of classes reuses one index of the bins, which a class for itself could not pay for.
    const int stripeCount = 4 * workerCount();
    parallelFor(stripeCount, [&](qint64 stripe) {
        std::vector<int> countOf(counts.bins.bins().size(), -1);
        for (auto index = int(stripe); index < m_table.classCount(); index += stripeCount) {
            task.check();
            if (onlyClass && index != *onlyClass)
                continue;
            std::vector<SeasonCount>& own = counts.byClass[index];
            forEachDetection(index, counts.bins, [&](const Merged& detection, int bin) {
                if (countOf[bin] < 0) {
                    countOf[bin] = int(own.size());
                    own.push_back({bin});
                }
                SeasonCount& count = own[countOf[bin]];
                ++count.detections;
                count.confirmed += int(detection.isConfirmed);
                count.windows += detection.windows;
                count.seconds += isTimed ? detection.span.length() : 0;
            });
            for (const SeasonCount& count : own)
                countOf[count.bin] = -1;
            std::ranges::sort(own, {}, &SeasonCount::bin);
        }
    });
    return counts;
}

std::vector<RecordingPart> Season::examples(SeasonSplit split, const std::function<bool(const SeasonKey&)>& isWanted,
                                            std::optional<int> onlyClass, int most, const Task& task) const
{
    const SeasonBins bins = binsBy(split);
    std::vector<char> wanted;
    for (const SeasonBin& bin : bins.bins())
        wanted.push_back(char(isWanted(bin.key)));
    std::vector<std::pair<int, Span>> found;
    std::vector<std::pair<double, int>> keys;
    for (int index = onlyClass.value_or(0); index <= onlyClass.value_or(m_table.classCount() - 1); ++index) {
        task.check();
        forEachDetection(index, bins, [&](const Merged& detection, int bin) {
            if (wanted[bin] != 0) {
                keys.emplace_back(m_table.columns[index].calibration.key(detection.peak), int(found.size()));
                found.emplace_back(detection.recording, detection.span);
            }
        });
    }
    std::vector<RecordingPart> places;
    for (const int index : rowsOfHighest(std::move(keys), most))
        places.push_back({m_table.rows->recordings()[found[index].first], found[index].second});
    for (int heard = 0; found.empty() && heard < std::ssize(m_effort->recordings); ++heard) {
        for (const auto& [span, bin] : bins.piecesOf(heard)) {
            if (wanted[bin] != 0 && std::ssize(places) < most)
                places.push_back({m_effort->recordings[heard].name, span.length() > 0 ? span : wholeRecording});
        }
    }
    return places;
}

} // namespace calltune

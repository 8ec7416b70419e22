#include "core/segments/training_pieces.h"

#include <QSet>

#include <set>

namespace calltune {

bool chunkHolds(Span chunk, Span segment)
{
    return chunk.overlap(segment) >= std::min(0.75 * segment.length(), chunk.length()) - timeTolerance;
}

std::vector<Span> trainingChunks(std::span<const Segment> segments, double recordingSeconds, double chunkSeconds)
{
    const auto chunkAt = [&](double start) { return Span{start, tidySeconds(start + chunkSeconds)}; };
    std::set<double> starts;
    const auto addUnlessHeld = [&](Span part) {
        for (auto start = starts.lower_bound(part.start - chunkSeconds); start != starts.end() && *start < part.end;
             ++start) {
            if (chunkHolds(chunkAt(*start), part))
                return;
        }
        // Whole milliseconds name the crops' files, but must not move a chunk off the segment that fills it.
        const double centred = part.centre() - chunkSeconds / 2;
        const double start = part.length() < chunkSeconds - 0.002 ? std::round(centred * 1000) / 1000 : centred;
        const double latest = std::max(recordingSeconds, part.end) - chunkSeconds;
        starts.insert(tidySeconds(std::max(0.0, std::min(start, latest))));
    };
    for (const Segment& segment : segments) {
        if (segment.state == Presence::Unknown)
            continue;
        const Span span = segment.span;
        const auto count = std::llround(std::ceil((span.length() - timeTolerance) / chunkSeconds));
        if (count <= 1)
            addUnlessHeld(span);
        for (qint64 index = 0; index < count && count > 1; ++index)
            starts.insert(tidySeconds(span.start + double(index) * (span.length() - chunkSeconds) / double(count - 1)));
    }
    std::vector<Span> chunks;
    std::ranges::transform(starts, std::back_inserter(chunks), chunkAt);
    return chunks;
}

std::vector<Span> callFreeStretches(const SegmentSource& source, int recording, std::span<const Segment> segments,
                                    double leastSeconds)
{
    constexpr double marginSeconds = 0.5;
    std::vector<Span> calls;
    const auto avoid = [&](Span span) { calls.push_back({span.start - marginSeconds, span.end + marginSeconds}); };
    QSet<QString> found;
    for (const Segment& segment : segments) {
        if (segment.state != Presence::Absent)
            avoid(segment.span);
        if (segment.state == Presence::Present)
            found << source.table.classes[segment.classIndex];
    }
    for (const Label& label : source.labels.in(source.nameOf(recording))) {
        const bool isPlaced = label.isWeak() && found.contains(source.labels.classes.value(label.classIndex));
        if (label.presence != Presence::Absent && !isPlaced)
            avoid(label.span);
    }

    const Rows& rows = *source.table.rows;
    SpanSet scored;
    for (int row = rows.of(recording).begin; row < rows.of(recording).end; ++row)
        appendJoined(scored, rows.span(recording, row));

    std::vector<Span> pieces;
    for (const Span free : spansWithout(scored, joinedSpans(std::move(calls)))) {
        if (free.length() < leastSeconds - timeTolerance)
            continue;
        const auto count = std::llround(std::ceil(free.length() / std::max(60.0, 2 * leastSeconds)));
        const auto edge = [&](qint64 index) {
            return tidySeconds(free.start + free.length() * double(index) / double(count));
        };
        for (qint64 index = 0; index < count; ++index)
            pieces.push_back({edge(index), edge(index + 1)});
    }
    return pieces;
}

} // namespace calltune

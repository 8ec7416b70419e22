#include "core/segments/segmenter.h"

#include "core/base/text.h"

namespace calltune {
namespace {

/// Lays a segment over ascending ones, of which only what it leaves uncovered stays.
void paintOver(std::vector<Segment>& segments, const Segment& added)
{
    const Span span = added.span;
    if (span.length() <= timeTolerance)
        return;
    const auto first =
        std::ranges::partition_point(segments, [&](const Segment& s) { return s.span.end <= span.start; });
    const auto last = std::ranges::partition_point(segments, [&](const Segment& s) { return s.span.start < span.end; });
    std::vector<Segment> pieces;
    if (first < last && first->span.start < span.start - timeTolerance)
        pieces.emplace_back(*first).span.end = span.start;
    pieces.push_back(added);
    if (first < last && std::prev(last)->span.end > span.end + timeTolerance)
        pieces.emplace_back(*std::prev(last)).span.start = span.end;
    segments.insert(segments.erase(first, last), pieces.begin(), pieces.end());
}

/// A verdict is on a window, whose edges are not those of a call. An edit keeps its own.
std::vector<Segment> withVerdictsJoined(std::vector<Segment> segments)
{
    std::size_t kept = 0;
    for (const Segment& next : segments) {
        Segment* last = kept == 0 ? nullptr : &segments[kept - 1];
        if (last != nullptr && last->state == next.state && next.span.start <= last->span.end + timeTolerance &&
            std::max(last->origin, next.origin) != Segment::Origin::Edit) {
            last->span.end = next.span.end;
            last->origin = std::min(last->origin, next.origin);
        } else {
            segments[kept++] = next;
        }
    }
    segments.resize(kept);
    return segments;
}

} // namespace

const char* stateName(Presence state)
{
    return state == Presence::Present ? "present" : state == Presence::Absent ? "absent" : "uncertain";
}

QString SegmentSource::problem() const
{
    if (table.rows->timing() == Rows::Timing::Indexed)
        return "Pseudo-labels need times, and the table only numbers its windows. Give its hop (--hop) and window "
               "length (--window).";
    return table.rows->timing() == Rows::Timing::Whole
               ? "Pseudo-labels need scores over time, and these are of whole recordings."
               : QString();
}

QString SegmentSource::floorNote() const
{
    qint64 blind = 0;
    for (int index = 0; index < table.classCount() && table.sparse; ++index) {
        const ScoreColumn& column = table.columns[index];
        // The lowest listed score lies a little above the floor that the list was made with.
        blind += int(column.data->size() > 0 &&
                     column.calibration.probability(table.floor) > 1.1 * rule.levelsOf(table.classes[index]).low);
    }
    return blind == 0 ? QString()
                      : QString("For %1 the low threshold lies under the list's floor, so calls may be missing.")
                            .arg(counted(blind, "species", "species"));
}

ClassSegmenter::ClassSegmenter(const SegmentSource& source, int classIndex)
    : m_source(source),
      m_classIndex(classIndex),
      m_column(source.table.columns[classIndex]),
      m_labelClass(source.givenLabels.classes.indexOf(className()))
{
    const SegmentRule::Levels levels = source.rule.levelsOf(className());
    const bool counts = !isNoCall(className());
    m_lowCut = counts ? m_column.calibration.cut(levels.low) : std::nan("");
    m_highCut = m_column.calibration.cut(levels.high);
}

std::vector<int> ClassSegmenter::activeRecordings() const
{
    const Column& column = *m_column.data;
    const Rows& rows = *m_source.table.rows;
    std::vector<int> recordings;
    for (int position = 0; position < column.size(); ++position) {
        if (column.values[position] >= m_lowCut) {
            recordings.push_back(rows.recordingOf(column.rowAt(position)));
            position = column.positions(rows.of(recordings.back())).end - 1;
        }
    }
    return recordings;
}

bool ClassSegmenter::isAllowedIn(const QString& recording) const
{
    const RecordingLabels* known = m_source.rule.followsWeakLabels ? m_source.givenLabels.of(recording) : nullptr;
    if (known == nullptr)
        return true;
    const auto namesOwn = [&](const Label& label) { return isOwn(label) && label.presence != Presence::Absent; };
    return std::ranges::none_of(known->coverage, [](const Coverage& each) { return each.weak && each.full; }) ||
           std::ranges::any_of(known->labels, namesOwn);
}

ClassSegmenter::Ruling ClassSegmenter::ruling(int recording) const
{
    const Column& column = *m_column.data;
    const Rows& rows = *m_source.table.rows;
    const SegmentRule& rule = m_source.rule;
    const auto spansFrom = [&](double cut, double bridgeSeconds) {
        SpanSet set;
        const RowRange positions = column.positions(rows.of(recording));
        for (int position = positions.begin, lastRow = -2; position < positions.end; ++position) {
            if (const int row = column.rowAt(position); column.values[position] >= cut) {
                // Consecutive windows may leave a little unheard between them, but a long pause parts them.
                const Span span = rows.span(recording, row);
                appendJoined(set, span, std::max(bridgeSeconds, row == lastRow + 1 ? span.length() / 2 : 0));
                lastRow = row;
            }
        }
        return set;
    };

    Ruling ruling{spansFrom(m_lowCut, 0)};
    if (ruling.active.empty())
        return ruling;
    ruling.confident = spansFrom(m_highCut, rule.bridgeSeconds);
    ruling.allowed = isAllowedIn(m_source.nameOf(recording));
    if (rule.bridgeSeconds > 0) {
        ruling.active.insert(ruling.active.end(), ruling.confident.begin(), ruling.confident.end());
        ruling.active = joinedSpans(std::move(ruling.active));
    }
    // A short peak within a longer stretch is left uncertain, and not made a hole in it.
    for (SpanSet* set : {&ruling.active, &ruling.confident})
        std::erase_if(*set, [&](Span span) { return span.length() < rule.shortestSeconds - timeTolerance; });
    return ruling;
}

bool ClassSegmenter::overrulesScores(const Label& label, const RecordingLabels& known)
{
    const auto isPartial = [&](Span span) { return std::ranges::binary_search(known.coverage, Coverage{span, false}); };
    return label.presence == Presence::Absent ||
           (label.presence == Presence::Present && (isPartial(label.span) || isPartial(wholeRecording)));
}

std::vector<Segment> ClassSegmenter::segments(int recording) const
{
    const Ruling ruled = ruling(recording);
    const SpanSet present = ruled.present();
    std::vector<Segment> segments = outlinesOf(recording, ruled.active, present);
    for (Segment& segment : segments) {
        const bool isFlank = segment.origin == Segment::Origin::Rule && segment.state == Presence::Unknown;
        segment.peak = isFlank ? peakIn(recording, segment.span, present) : peakIn(recording, segment.span);
    }
    return segments;
}

std::vector<Segment> ClassSegmenter::outlines(int recording) const
{
    const Ruling ruled = ruling(recording);
    return outlinesOf(recording, ruled.active, ruled.present());
}

std::vector<Segment> ClassSegmenter::outlinesOf(int recording, const SpanSet& active, const SpanSet& present) const
{
    using enum Segment::Origin;
    std::vector<Segment> segments;
    for (const Span span : present)
        segments.push_back({recording, m_classIndex, span, Presence::Present});
    for (const Span span : spansWithout(active, present))
        segments.push_back({recording, m_classIndex, span, Presence::Unknown});
    std::ranges::inplace_merge(segments, segments.begin() + std::ssize(present), {}, &Segment::span);

    const Rows& rows = *m_source.table.rows;
    const auto state = [&](Span span, Presence presence, Segment::Origin origin, Band band) {
        // That a recording holds a call somewhere says nothing of a frame; that it holds none does.
        if (span == wholeRecording && presence == Presence::Absent && rows.of(recording).size() > 0)
            span.end = rows.span(recording, rows.of(recording).end - 1).end;
        if (span != wholeRecording)
            paintOver(segments, {recording, m_classIndex, span, presence, origin, 0, band});
    };
    const QString& name = m_source.nameOf(recording);
    const Labels& given = m_source.givenLabels;
    for (const Presence presence : {Presence::Absent, Presence::Present}) {
        for (const Label& label : given.in(name)) {
            if (isOwn(label) && label.presence == presence && overrulesScores(label, *given.of(name)))
                state(label.span, presence, Verdict, label.band);
        }
    }
    for (const Annotation& said : m_source.annotations.value(name)) {
        if (said.className == className())
            state(said.span, said.presence, said.isVerdict() ? Verdict : Edit, said.band);
    }
    return withVerdictsJoined(std::move(segments));
}

double ClassSegmenter::peakIn(int recording, Span span, const SpanSet& others) const
{
    const Column& column = *m_column.data;
    const Rows& rows = *m_source.table.rows;
    const RowRange positions = column.positions(rows.near(recording, span));
    double peak = lowestScore(m_source.table.scale);
    for (int position = positions.begin; position < positions.end; ++position) {
        if (column.values[position] <= peak)
            continue;
        const Span window = rows.span(recording, column.rowAt(position));
        const auto other = std::ranges::lower_bound(others, window.end, {}, &Span::end);
        if (spansMeet(window, span) && (other == others.end() || other->start > window.start))
            peak = column.values[position];
    }
    return m_column.calibration.probability(peak);
}

} // namespace calltune

#include "core/segments/sed_scores.h"

#include "core/base/parallel.h"
#include "core/segments/labelled_spans.h"

namespace calltune {
namespace {

constexpr double collarSeconds = 0.2;
constexpr double endShareOfLength = 0.5;

SpanSet activeSeconds(const std::vector<Span>& events)
{
    SpanSet seconds;
    for (const Span event : events)
        appendJoined(seconds, {std::floor(event.start + timeTolerance), std::ceil(event.end - timeTolerance)});
    return seconds;
}

/// A maximum matching, by augmenting paths.
class EventMatcher
{
public:
    EventMatcher(const std::vector<Span>& labelled, const SpanSet& found)
        : m_labelled(labelled), m_found(found), m_partners(found.size(), -1), m_visits(found.size(), -1)
    {
    }

    qint64 count()
    {
        qint64 pairs = 0;
        for (int label = 0; label < std::ssize(m_labelled); ++label)
            pairs += int(place(label, label));
        return pairs;
    }

private:
    bool place(int label, int round)
    {
        const Span wanted = m_labelled[label];
        const double startSlack = collarSeconds + timeTolerance;
        const double endSlack = std::max(collarSeconds, endShareOfLength * wanted.length()) + timeTolerance;
        const auto first = std::ranges::lower_bound(m_found, wanted.start - startSlack, {}, &Span::start);
        const auto last = std::ranges::upper_bound(m_found, wanted.start + startSlack, {}, &Span::start);
        // The latest first: it is the likeliest to be free, which keeps the paths short.
        for (auto index = last - m_found.begin() - 1; index >= first - m_found.begin(); --index) {
            if (std::abs(m_found[index].end - wanted.end) > endSlack || std::exchange(m_visits[index], round) == round)
                continue;
            if (m_partners[index] < 0 || place(m_partners[index], round)) {
                m_partners[index] = label;
                return true;
            }
        }
        return false;
    }

    const std::vector<Span>& m_labelled;
    const SpanSet& m_found;
    std::vector<int> m_partners;
    std::vector<int> m_visits;
};

} // namespace

SedCounts& SedCounts::operator+=(const SedCounts& other)
{
    return *this = {matched + other.matched, labelled + other.labelled, found + other.found};
}

SedScore& SedScore::operator+=(const SedScore& other)
{
    seconds += other.seconds;
    events += other.events;
    return *this;
}

SedScore sedScoreOf(const std::vector<Span>& labelled, const SpanSet& found)
{
    const auto countOf = [](const SpanSet& seconds) { return std::llround(totalSeconds(seconds)); };
    const SpanSet labelledSeconds = activeSeconds(labelled);
    const SpanSet foundSeconds = activeSeconds(found);
    return {{countOf(spansWithin(labelledSeconds, foundSeconds)), countOf(labelledSeconds), countOf(foundSeconds)},
            {EventMatcher(labelled, found).count(), std::ssize(labelled), std::ssize(found)}};
}

std::optional<SedScores> sedScoresOf(const SegmentSource& source, const Task& task)
{
    const LabelledSpans labels(source.table, source.labels);
    if (!source.problem().isEmpty() || !labels.hasStrongCoverage())
        return {};
    SedScores scores{.byClass = std::vector<SedScore>(source.table.classCount())};
    parallelFor(source.table.classCount(), [&](qint64 index) {
        task.check();
        const ClassSegmenter segmenter(source, int(index));
        const auto add = [&](int recording) {
            const SpanSet& covered = labels.strongCoverage(recording);
            if (covered.empty())
                return;
            const LabelledSpans::Spans& spans = labels.of(int(index), recording);
            const SpanSet found = spansWithin(segmenter.ruling(recording).present(), covered);
            scores.byClass[index] += sedScoreOf(spans.events, spansWithout(found, spans.unknown));
        };
        for (const auto& [recording, spans] : labels.ofClass(int(index)))
            add(recording);
        for (const int recording : segmenter.activeRecordings()) {
            if (!labels.ofClass(int(index)).contains(recording))
                add(recording);
        }
    });
    for (const SedScore& score : scores.byClass)
        scores.all += score;
    return scores;
}

} // namespace calltune

#include "core/segments/span_set.h"

#include "core/table/rows.h"

namespace calltune {

void appendJoined(SpanSet& set, Span span, double gapSeconds)
{
    if (!set.empty() && span.start <= set.back().end + gapSeconds + timeTolerance)
        set.back().end = std::max(set.back().end, span.end);
    else
        set.push_back(span);
}

SpanSet joinedSpans(std::vector<Span> spans, double gapSeconds)
{
    std::ranges::sort(spans);
    SpanSet set;
    for (const Span span : spans)
        appendJoined(set, span, gapSeconds);
    return set;
}

SpanSet spansWithout(const SpanSet& set, const SpanSet& removed)
{
    SpanSet rest;
    const auto keep = [&](Span span) {
        if (span.length() > timeTolerance)
            rest.push_back(span);
    };
    auto first = removed.begin();
    for (Span span : set) {
        while (first != removed.end() && first->end <= span.start)
            ++first;
        for (auto hole = first; hole != removed.end() && hole->start < span.end; ++hole) {
            keep({span.start, hole->start});
            span.start = hole->end;
        }
        keep(span);
    }
    return rest;
}

double totalSeconds(const SpanSet& set)
{
    double seconds = 0;
    for (const Span span : set)
        seconds += span.length();
    return seconds;
}

bool spansMeet(Span first, Span second)
{
    return first.overlap(second) > timeTolerance || (first.length() == 0 && second.contains(first.start)) ||
           (second.length() == 0 && first.contains(second.start));
}

bool anySpanMeets(const SpanSet& set, Span span)
{
    for (auto other = std::ranges::lower_bound(set, span.start, {}, &Span::end);
         other != set.end() && other->start <= span.end; ++other) {
        if (spansMeet(*other, span))
            return true;
    }
    return false;
}

} // namespace calltune

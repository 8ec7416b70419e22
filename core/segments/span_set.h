#pragma once

#include "core/base/span.h"

#include <span>
#include <vector>

namespace calltune {

/// Stretches of one recording that ascend and do not touch.
using SpanSet = std::vector<Span>;

/// Adds a span that starts no earlier than the last one, joining the two if they are at most `gapSeconds` apart.
void appendJoined(SpanSet& set, Span span, double gapSeconds = 0);
/// Likewise for spans in any order.
SpanSet joinedSpans(std::vector<Span> spans, double gapSeconds = 0);

SpanSet spansWithout(const SpanSet& set, const SpanSet& removed);
inline SpanSet spansWithin(const SpanSet& set, const SpanSet& kept)
{
    return spansWithout(set, spansWithout(set, kept));
}
double totalSeconds(const SpanSet& set);

/// Whether the two share more than an end, or one holds the other that is a point.
bool spansMeet(Span first, Span second);
bool anySpanMeets(const SpanSet& set, Span span);

} // namespace calltune

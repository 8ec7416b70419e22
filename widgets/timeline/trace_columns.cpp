#include "widgets/timeline/trace_columns.h"

namespace calltune {

Span drawnSpan(const Trace& trace, std::size_t window)
{
    const auto& windows = trace.windows;
    const auto border = [&](std::size_t after, double otherwise) {
        const Span first = windows[after - 1];
        const Span second = windows[after];
        return first.end > second.start && first.end < second.end ? (first.end + second.start) / 2 : otherwise;
    };
    const Span own = windows[window];
    return {window > 0 ? border(window, own.start) : own.start,
            window + 1 < windows.size() ? border(window + 1, own.end) : own.end};
}

namespace {

/// Calls `visit(column, probability)` for each column in which a window counts.
template <typename Visit>
void visitColumns(const Trace& trace, Span span, int columns, Visit visit)
{
    const double columnsPerSecond = columns / span.length();
    // Shifted by one, so that truncating rounds down: this runs for every window, and std::floor is a call.
    const auto columnOf = [&](double seconds, double shift) {
        return int(std::clamp((seconds - span.start) * columnsPerSecond + shift + 1, 0.0, columns + 1.0)) - 1;
    };
    for (std::size_t i = 0; i < trace.windows.size(); ++i) {
        const Span drawn = drawnSpan(trace, i);
        int first = columnOf(drawn.start, 0.5);
        int end = columnOf(drawn.end, 0.5);
        if (first >= end) {
            first = columnOf(drawn.centre(), 0);
            end = first + 1;
        }
        const auto probability = float(trace.probabilities[i]);
        end = std::min(end, columns);
        for (int column = std::max(first, 0); column < end; ++column)
            visit(column, probability);
    }
}

} // namespace

std::vector<Extent> traceColumns(const Trace& trace, Span span, int columns)
{
    std::vector<Extent> extents(columns);
    visitColumns(trace, span, columns, [&](int column, float probability) {
        extents[column] = {std::min(extents[column].low, probability), std::max(extents[column].high, probability)};
    });
    return extents;
}

void raiseColumns(std::span<float> highest, const Trace& trace, Span span)
{
    visitColumns(trace, span, int(highest.size()), [highest](int column, float probability) {
        highest[column] = std::max(highest[column], probability);
    });
}

} // namespace calltune

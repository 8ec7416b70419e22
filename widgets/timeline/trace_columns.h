#pragma once

#include "widgets/timeline/lane_model.h"

#include <span>

namespace calltune {

/// The lowest and highest score in one column of pixels.
struct Extent {
    float low = 2;
    float high = -1;

    bool isEmpty() const { return high < low; }

    bool operator==(const Extent&) const = default;
};

/// The stretch of time for which a window's score is drawn: all of the window, but only up to the middle of an overlap
/// with a neighbour.
Span drawnSpan(const Trace& trace, std::size_t window);

/// Cuts `span` into `columns` equal parts. Each window counts in every column whose centre its drawn span holds, and
/// where it holds none, in the column of its own centre. So no score is lost, and a gap stays empty.
std::vector<Extent> traceColumns(const Trace& trace, Span span, int columns);

/// Raises each of `highest` to the highest score in its column, as `traceColumns` finds it.
void raiseColumns(std::span<float> highest, const Trace& trace, Span span);

} // namespace calltune

#pragma once

#include "core/spectrogram/picture.h"

#include <functional>

namespace calltune {

/// Gives the levels of one line, such as a column's bins.
using LineSource = std::function<const Level*(std::int64_t line)>;

/// Shrinks or stretches `lineCount` lines of `length` levels. Output line i, at `output + i * stride`, has the highest
/// value that straight interpolation takes between lines `edges[i]` and `edges[i + 1]`. So shrinking keeps every
/// peak, stretching is smooth, and there is no step between the two. `edges` ascend; beyond the ends the outer
/// lines stand in.
void maxResample(const LineSource& source, std::int64_t lineCount, int length, std::span<const double> edges,
                 Level* output, std::ptrdiff_t stride);

} // namespace calltune

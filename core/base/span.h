#pragma once

#include <algorithm>
#include <compare>

namespace calltune {

/// A stretch of a recording in seconds: the start is included, the end is not.
struct Span {
    double start = 0;
    double end = 0;

    double length() const { return end - start; }
    double centre() const { return (start + end) / 2; }
    bool contains(double seconds) const { return start <= seconds && seconds < end; }
    /// Negative where there is a gap between the two.
    double overlap(Span other) const { return std::min(end, other.end) - std::max(start, other.start); }

    auto operator<=>(const Span&) const = default;
};

/// A range of frequencies. The empty one stands for "not stated", which is all of them.
struct Band {
    double lowHz = 0;
    double highHz = 0;

    bool isEmpty() const { return highHz <= lowHz; }

    auto operator<=>(const Band&) const = default;
};

} // namespace calltune

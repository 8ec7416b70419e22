#pragma once

#include <span>

namespace calltune {

/// The first index below `count` at which `reached(index)` holds, or `count`. `reached` must stay true once it is.
/// Free of branches, since with scores every comparison is a coin toss.
template <typename Reached>
int firstReached(int count, const Reached& reached)
{
    if (count == 0)
        return 0;
    int first = 0;
    while (count > 1) {
        const int half = count / 2;
        first += half * int(!reached(first + half - 1));
        count -= half;
    }
    return first + int(!reached(first));
}

/// How many of the ascending `values` are at or below `bound`.
inline int countUpTo(std::span<const double> values, double bound)
{
    return firstReached(int(values.size()), [&](int index) { return values[index] > bound; });
}

} // namespace calltune

#pragma once

#include <array>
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

/// Adds 1 to `counts[countUpTo(bounds, value)]` for each of `values`. Several searches run in step, since a single one
/// leaves the processor waiting for each of its loads.
inline void countBetween(std::span<const double> bounds, std::span<const double> values, std::span<int> counts)
{
    constexpr std::size_t abreast = 8;
    for (; values.size() >= abreast && !bounds.empty(); values = values.subspan(abreast)) {
        std::array<std::size_t, abreast> firsts{};
        for (std::size_t left = bounds.size(); left > 1; left -= left / 2) {
            for (std::size_t lane = 0; lane < abreast; ++lane)
                firsts[lane] += left / 2 & -std::size_t(bounds[firsts[lane] + left / 2 - 1] <= values[lane]);
        }
        for (std::size_t lane = 0; lane < abreast; ++lane)
            ++counts[firsts[lane] + std::size_t(bounds[firsts[lane]] <= values[lane])];
    }
    for (const double value : values)
        ++counts[countUpTo(bounds, value)];
}

} // namespace calltune

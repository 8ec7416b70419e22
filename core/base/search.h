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

/// Calls `visit(index, countUpTo(bounds, values[index]))` for each index in turn. Several searches run in step, since a
/// single one leaves the processor waiting for each of its loads.
template <typename Visit>
void visitCountsUpTo(std::span<const double> bounds, std::span<const double> values, const Visit& visit)
{
    constexpr std::size_t abreast = 8;
    std::size_t at = 0;
    for (; at + abreast <= values.size() && !bounds.empty(); at += abreast) {
        std::array<std::size_t, abreast> firsts{};
        for (std::size_t left = bounds.size(); left > 1; left -= left / 2) {
            for (std::size_t lane = 0; lane < abreast; ++lane)
                firsts[lane] += left / 2 & -std::size_t(bounds[firsts[lane] + left / 2 - 1] <= values[at + lane]);
        }
        for (std::size_t lane = 0; lane < abreast; ++lane)
            visit(at + lane, int(firsts[lane]) + int(bounds[firsts[lane]] <= values[at + lane]));
    }
    for (; at < values.size(); ++at)
        visit(at, countUpTo(bounds, values[at]));
}

/// Adds 1 to `counts[countUpTo(bounds, value)]` for each of `values`.
inline void countBetween(std::span<const double> bounds, std::span<const double> values, std::span<int> counts)
{
    visitCountsUpTo(bounds, values, [counts](std::size_t, int count) { ++counts[count]; });
}

} // namespace calltune

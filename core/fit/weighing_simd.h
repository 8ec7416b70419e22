#pragma once

#include <cstddef>
#include <span>

namespace calltune::simd {

/// How many weightings `weighGroups` works on at once.
constexpr int waysAbreast = 16;

/// A number of cells in one unit.
struct UnitCount {
    int unit;
    int count;
};

/// One number for each of the weightings.
struct alignas(64) Abreast {
    double ways[waysAbreast];
};

/// For each group of `counts`, which ends where `ends` says, the sum of each count times its unit's weights.
void weighGroups(const UnitCount* counts, std::span<const std::size_t> ends, const Abreast* weights, Abreast* sums);

} // namespace calltune::simd

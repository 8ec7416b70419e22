#pragma once

#include <numeric>
#include <random>
#include <vector>

namespace calltune {

/// The numbers below `count` in a random order. Unlike `std::shuffle`, a seed gives the same order on every platform.
inline std::vector<int> shuffledIndices(int count, std::mt19937_64& random)
{
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int left = count; left > 1; --left)
        std::swap(order[left - 1], order[random() % left]);
    return order;
}

} // namespace calltune

#pragma once

#include <algorithm>

namespace calltune {

/// Sorts, and drops repeats.
template <typename List>
void sortDistinct(List& list)
{
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
}

} // namespace calltune

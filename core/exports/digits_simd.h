#pragma once

#include <span>

namespace calltune::simd {

/// Does what `writeShortest` does for each value, with the widest vectors that the processor has, and puts `separator`
/// after each. Needs `shortestDigitsRoom` a value. Returns the end.
char* writeShortestFields(char* out, std::span<const double> values, char separator);

} // namespace calltune::simd

#pragma once

namespace calltune {

/// The room that `writeShortest` needs. It may scribble on all of it.
constexpr int shortestDigitsRoom = 32;

/// Writes the shortest digits that read back as the same double, as Python prints them but with no ".0" on a whole
/// number, and nothing for NaN. Returns their end.
char* writeShortest(char* out, double value);

} // namespace calltune

#include "core/exports/shortest_digits.h"

#include <fmt/compile.h>

#include <cmath>

namespace calltune {

char* writeShortest(char* out, double value)
{
    return std::isnan(value) ? out : fmt::format_to(out, FMT_COMPILE("{}"), value);
}

} // namespace calltune

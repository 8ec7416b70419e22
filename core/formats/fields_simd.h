#pragma once

#include "core/formats/tokenizer.h"

#include <cstdint>
#include <span>

/// The inner loops of reading a table, for the widest vectors that the processor has.
namespace calltune::simd {

/// How many bytes past a line's end these functions may read, and how many spare entries `splitLine` may write.
constexpr int fieldsReach = 64;

/// Finds where the fields of a line start, taking no notice of quotes. Field i is from `starts[i]` up to
/// `starts[i + 1] - 1`, where its separator or the line end stands. False unless there are exactly `count` fields.
/// `starts` has room for `count + 1 + fieldsReach` entries.
bool splitLine(const char* line, Dialect dialect, int count, std::uint32_t* starts);

/// Reads neighbouring fields of the form that nearly all scores have: a minus if negative, one digit, and perhaps a
/// point or comma with up to 14 more digits. The values are correctly rounded. A field of any other form gives NaN;
/// returns whether there was none.
bool readShortDecimals(const char* line, const std::uint32_t* starts, std::span<double> values);

} // namespace calltune::simd

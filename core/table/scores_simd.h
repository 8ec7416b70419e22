#pragma once

#include "core/table/calibration.h"

#include <span>

/// Loops over many scores, for the widest vectors that the processor has. They equal the plain ones to the last bit.
namespace calltune::simd {

/// Replaces each score by its `Calibration::probability`.
void toProbabilities(const Calibration& calibration, std::span<double> scores);

/// Adds `step` to `counts[i]` wherever the key of `scores[rows[i]]` is at least `keys[i]`.
void countKeysReaching(const Calibration& calibration, const double* scores, std::span<const int> rows,
                       const double* keys, int step, int* counts);

/// How many are at least `cut`.
int countReaching(std::span<const double> scores, double cut);

/// The lowest and the highest, or infinity and its negative if there are none.
std::pair<double, double> extremesOf(std::span<const double> scores);

} // namespace calltune::simd

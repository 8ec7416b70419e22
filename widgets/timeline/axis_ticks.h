#pragma once

#include "core/spectrogram/frequency_scale.h"

#include <vector>

namespace calltune {

/// The shortest round interval, as clocks count, that is at least `seconds`.
double roundTimeStep(double seconds);

/// Round frequencies, ascending, whose positions on the scale are at least `gap` apart and clear of its ends.
std::vector<double> frequencyTicks(const FrequencyScale& scale, double gap);

} // namespace calltune

#pragma once

#include "core/workspace/analysis.h"
#include "core/workspace/workspace.h"

namespace calltune {

/// A metric before and after one step. NaN for a step that is off.
struct StepGain {
    double before = std::nan("");
    double after = std::nan("");
    /// The two figures are of different rows, so their difference is no gain.
    bool changesRows = false;
};

/// One for each step of the recipe, on the tuning set. `raw` and `whole` are measured analyses of `recipe.raw()` and of
/// the recipe, which spare computing what they already hold.
std::vector<StepGain> stepGains(const Workspace& workspace, std::optional<int> run, const Recipe& recipe,
                                const Metric& metric, const Analysis& raw, const Analysis& whole,
                                const Task& task = {});

} // namespace calltune

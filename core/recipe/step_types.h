#pragma once

#include "core/recipe/step.h"

namespace calltune {

/// The steps of the multi-label task, in the order in which a recipe usually has them.
std::span<const StepType* const> stepTypes();

/// Of any task. Null if there is none of that name.
const StepType* stepTypeNamed(const QString& name);

// One file each, in steps/.
extern const StepType blendStep, normalizeStep, poolStep, smoothStep, thinStep, boostStep, recordingWeightStep,
    oddsStep, priorFloorStep, clipStep;

} // namespace calltune

#pragma once

#include "core/recipe/recipe.h"

namespace calltune {

/// A few steps that often go together.
struct ReadyRecipe {
    const char* title;
    const char* description;
    QList<Step> steps;
};

/// Those of the multi-label task.
const QList<ReadyRecipe>& readyRecipes();

/// Puts steps where they usually belong, and returns the index of the first: a blend at the start, in place of any
/// other; a prior floor, a clip or another odds step at the end; and the rest before the sliders' step.
int addSteps(Recipe& recipe, const QList<Step>& steps);

/// A step of that type with its required fields at their defaults.
Step defaultStep(const StepType& type);

} // namespace calltune

#pragma once

#include "core/fit/class_values.h"
#include "core/recipe/recipe.h"

namespace calltune {

/// The recipe with these factors on its sliders, beside those of other classes.
Recipe withFactors(Recipe recipe, const ClassValues& factors);

/// The same for slopes.
Recipe withSlopes(Recipe recipe, const ClassValues& slopes);

/// The recipe with these fields in its last step of that kind that is on. If it has none, `addSteps` places one.
Recipe withStep(Recipe recipe, const StepType& type, const QJsonObject& fields = {});

/// `value` to four significant digits, so that a recipe stays readable.
double tidyNumber(double value);

} // namespace calltune

#include "core/recipe/step_types.h"

#include <array>

namespace calltune {

std::span<const StepType* const> stepTypes()
{
    static constexpr std::array all{&blendStep, &normalizeStep,       &poolStep, &smoothStep,     &thinStep,
                                    &boostStep, &recordingWeightStep, &oddsStep, &priorFloorStep, &clipStep};
    return all;
}

const StepType* stepTypeNamed(const QString& name)
{
    const auto found = std::ranges::find_if(stepTypes(), [&](const StepType* type) { return name == type->name; });
    return found == stepTypes().end() ? nullptr : *found;
}

Step makeStep(const char* name, QJsonObject fields)
{
    return {stepTypeNamed(name), std::move(fields)};
}

} // namespace calltune

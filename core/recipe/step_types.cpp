#include "core/recipe/step_types.h"

#include "core/recipe/task_type.h"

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
    return namedIn(ofAnyTask(&TaskType::stepTypes), name);
}

} // namespace calltune

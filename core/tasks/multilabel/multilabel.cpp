#include "core/exports/export_job.h"
#include "core/fit/fit.h"
#include "core/recipe/blend.h"
#include "core/recipe/step_types.h"
#include "core/recipe/task_type.h"

namespace calltune {
namespace {

std::vector<TaskStep> multiLabelSteps()
{
    std::vector<TaskStep> steps;
    for (const StepType* type : stepTypes())
        steps.push_back({type});
    return steps;
}

} // namespace

const TaskType multiLabelTask{.name = "multilabel",
                              .title = "Multi-label",
                              .description = "Any number of species in each recording or window.",
                              .unit = "recording",
                              .column = "species",
                              .columns = "species",
                              .metrics = allMetrics(),
                              .steps = multiLabelSteps(),
                              .join = blend,
                              .readyRecipes = readyRecipes,
                              .fits = {fitMethods().begin(), fitMethods().end()},
                              .exports = {exportFormats().begin(), exportFormats().end()},
                              .writeLikeSample = writeLikeSample};

} // namespace calltune

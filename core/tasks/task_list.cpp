#include "core/recipe/task_type.h"

#include <array>

namespace calltune {

// One folder each.
extern const TaskType textTask, multiClassTask, regressionTask;

std::span<const TaskType* const> taskTypes()
{
    static constexpr std::array all{&multiLabelTask, &multiClassTask, &regressionTask, &textTask};
    return all;
}

} // namespace calltune

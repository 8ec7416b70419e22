#pragma once

#include "core/recipe/task_type.h"

namespace calltune {

/// Writes a row task's synthetic demo, making the folder if need be, and returns its files: the truth, each model's
/// predictions on both sets, and the target set's other columns. A seed gives the same bytes on every platform. Throws
/// Error if a write fails, or would replace a file that holds anything else.
QStringList writeRowDemo(const TaskType& type, const QString& folder, std::uint64_t seed = 1);

} // namespace calltune

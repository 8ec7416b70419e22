#pragma once

#include "core/project/project.h"

namespace calltune {

/// The paths that the inputs use and that do not exist, each once.
QList<UsedPath> missingPaths(const Inputs& inputs);

/// The project with the missing path `lost` at `found`, and with every other missing path that turns up in the same
/// place relative to it, or beside it. `found` may also be a folder that has `lost` in it.
Project relocated(Project project, const QString& lost, const QString& found);

/// The project without a path. An input goes with its last path.
Project withoutPath(Project project, const QString& path);

} // namespace calltune

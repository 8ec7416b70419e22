#pragma once

#include "core/workspace/workspace.h"

namespace calltune {

/// Reads and pairs the inputs. Throws InputError, or Error where no one input is at fault.
Workspace loadWorkspace(const Inputs& inputs, const Task& task = {});

} // namespace calltune

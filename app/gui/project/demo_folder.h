#pragma once

#include "core/workspace/inputs.h"

namespace calltune {

/// Where the demo is kept, once it is first used.
QString demoFolder();
bool isDemo(const Inputs& inputs);

} // namespace calltune

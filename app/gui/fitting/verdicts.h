#pragma once

#include "app/gui/document/context.h"

namespace calltune {

/// Whether the labels are a listener's verdicts on detections. They give precision, but nothing of what was missed.
bool hasOnlyVerdicts(const Context& context);

} // namespace calltune

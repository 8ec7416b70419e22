#pragma once

#include "core/workspace/inputs.h"

namespace calltune {

/// A target run goes with the tuning run in the same place. Where their paths tell which belong together, as those of
/// oof_b.csv and submission_b.csv do, this puts the targets in that order. Returns whether any has moved.
bool orderTargetsByName(QList<Input>& inputs);

} // namespace calltune

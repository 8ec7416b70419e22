#pragma once

#include "app/options/arguments.h"
#include "core/workspace/inputs.h"

namespace calltune {

/// The options that say what to open. The window and every command share them.
QList<Option> inputOptions();

/// Both throw UsageError.
ReadOptions readOptionsFrom(const Arguments& arguments);
/// The options go on top of `inputs`, where each kind that they name takes the place of that kind.
Inputs inputsFrom(const Arguments& arguments, Inputs inputs = {});

/// The sites and days that the options keep. Throws UsageError.
RecordingFilter recordingFilterFrom(const Arguments& arguments, const RecordingFilter& base = {});

} // namespace calltune

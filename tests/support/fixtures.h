#pragma once

#include "tests/support/scratch.h"

namespace calltune::test {

/// A path in the source tree, from its root.
QString sourcePath(const QString& name);

/// Copies the project of version 1, with its inputs, to the scratch's folder "survey". Returns the project's path.
QString copyOldProject(const Scratch& scratch);

} // namespace calltune::test

#pragma once

#include "core/recipe/recipe.h"
#include "core/workspace/workspace.h"

namespace calltune {

/// The recipe with its classes under the workspace's keys, whichever of their names it used. Throws Error for a class
/// that the scores lack. A detection list cannot say which classes its model knows, so there such classes stay in the
/// recipe and get a note, unless they are all that it names.
Recipe pairRecipe(const Recipe& recipe, const Workspace& workspace, QStringList& notes);

} // namespace calltune

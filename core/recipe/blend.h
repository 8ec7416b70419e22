#pragma once

#include "core/base/task.h"
#include "core/recipe/step.h"

namespace calltune {

/// Joins runs by row and class name, as a `blend` step says. Dense runs must have the same rows and classes;
/// detection lists the same windows. Throws Error, naming what differs.
ScoreTable blend(const std::vector<ScoreTable>& runs, const Step& step, const Task& task = {});

/// Likewise, letting go of each column once it is read, so that runs that nothing else holds need no further table.
ScoreTable blendTaking(std::vector<ScoreTable> runs, const Step& step, const Task& task = {});

/// Each run's share of a class, from a step's "weights". Throws Error if they do not suit that many runs.
std::vector<double> blendWeights(const Step& step, const QString& className, std::size_t runCount);

/// Why these runs cannot be blended, or an empty string.
QString blendProblem(const std::vector<ScoreTable>& runs);

} // namespace calltune

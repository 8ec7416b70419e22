#pragma once

#include "core/fit/class_values.h"
#include "core/fit/precision_curve.h"
#include "core/recipe/pipeline.h"
#include "core/table/annotations.h"

namespace calltune {

/// By class, the verdicts that count in estimates and lie on a window with a score, read with a factor of 1.
QHash<QString, std::vector<Verdict>> weightedVerdicts(const Annotations& verdicts, const ScoreTable& table);

/// What a class's verdicts say of its threshold in this table, which in a detection list is never under the floor.
ClassThreshold thresholdIn(const ScoreTable& table, int classIndex, std::span<const Verdict> verdicts,
                           double precision);

/// In place of the advice to review more, for a class that has no threshold and no detection left.
QString adviceOnLastVerdict(const ClassThreshold& found);

/// The pipeline's recipe with factors that pass each of these classes from its threshold up. A factor is a threshold
/// only if no step follows it, so where one does, new sliders come last.
Recipe withThresholds(Recipe recipe, const Pipeline& pipeline, const ClassValues& thresholds);

} // namespace calltune

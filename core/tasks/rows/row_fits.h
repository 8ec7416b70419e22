#pragma once

#include "core/fit/lattice_search.h"
#include "core/fit/recipe_edits.h"
#include "core/tasks/rows/knob.h"

namespace calltune {

constexpr QFlags<FitMethod::Trait> onHeldOutRows{FitMethod::NeedsLabels, FitMethod::CrossValidates};
constexpr QFlags<FitMethod::Trait> onHeldOutRuns = onHeldOutRows | FitMethod::NeedsSeveralRuns;

/// The rows that one fit may learn from.
struct TrainingRow {
    int row; ///< Of the table.
    int scoredRow;
};

/// Cross-validates a fit that works out its recipe from the training's rows.
FitResult fitOnRows(const FitJob& job, const QString& what,
                    const std::function<Recipe(const Analysis& analysis, std::span<const TrainingRow> rows)>& fitter);

/// `fitOnLattice`, for the request's metric or the task's first.
FitResult fitRowsOnLattice(const FitJob& job, const QString& what, const std::vector<SearchAxis>& axes,
                           const std::function<Recipe(const SearchPoint&)>& recipeAt);

} // namespace calltune

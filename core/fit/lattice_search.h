#pragma once

#include "core/fit/cross_validation.h"

namespace calltune {

/// One setting, as a whole number. All folds search the same few points, and so share their evaluations.
struct SearchAxis {
    int lowest;
    int highest;
    int stride; ///< Of the first scan. Later ones halve it.
    int start;
};

using SearchPoint = std::vector<int>;

/// The point with the most merit, found one axis at a time. Of equals, the first that was tried. None is tried twice.
SearchPoint searchLattice(const std::vector<SearchAxis>& axes,
                          const std::function<double(const SearchPoint&)>& meritAt);

/// Cross-validates such a search, in which the job's own recipe wins unless a point beats it.
FitResult fitOnLattice(const FitJob& job, const Analysis& analysis, const Metric& metric, const QString& what,
                       const std::vector<SearchAxis>& axes, const std::function<Recipe(const SearchPoint&)>& recipeAt);

/// The metric for a step that can move any: the request's, or the headline, or with partial labels macro AUC. Throws
/// Error for partial labels and a metric that compares classes.
const Metric& metricForStep(const FitJob& job, const Analysis& analysis);

} // namespace calltune

#include "core/fit/lattice_search.h"

#include <set>

namespace calltune {

SearchPoint searchLattice(const std::vector<SearchAxis>& axes, const std::function<double(const SearchPoint&)>& meritAt)
{
    SearchPoint best;
    for (const SearchAxis& axis : axes)
        best.push_back(axis.start);
    double most = meritAt(best);
    std::set tried{best};
    const auto tryValue = [&](std::size_t axis, int value) {
        SearchPoint point = best;
        point[axis] = std::clamp(value, axes[axis].lowest, axes[axis].highest);
        if (!tried.insert(point).second)
            return;
        if (const double merit = meritAt(point); merit > most + 1e-12) {
            most = merit;
            best = point;
        }
    };

    constexpr int scanCount = 2;
    for (int scan = 0; scan < scanCount; ++scan) {
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            for (int value = axes[axis].lowest; value <= axes[axis].highest; value += axes[axis].stride)
                tryValue(axis, value);
        }
    }
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        for (int step = axes[axis].stride / 2; step > 0; step /= 2) {
            const int centre = best[axis];
            tryValue(axis, centre - step);
            tryValue(axis, centre + step);
        }
    }
    return best;
}

FitResult fitOnLattice(const FitJob& job, const Analysis& analysis, const Metric& metric, const QString& what,
                       const std::vector<SearchAxis>& axes, const std::function<Recipe(const SearchPoint&)>& recipeAt)
{
    return crossValidate(job, analysis, metric, what, [&](const Training& training) {
        const Recipe found =
            recipeAt(searchLattice(axes, [&](const SearchPoint& point) { return training.merit(recipeAt(point)); }));
        return training.merit(found) > training.merit(job.recipe) + 1e-12 ? found : job.recipe;
    });
}

const Metric& metricForStep(const FitJob& job, const Analysis& analysis)
{
    const Metric& metric = job.metricOr(
        analysis.truth().isPartial() ? macroAucMetric : headlineMetric(analysis.table(), analysis.truth()));
    if (!metric.is(Metric::OrderOnly))
        requireFullLabels(analysis, *job.request.method);
    return metric;
}

} // namespace calltune

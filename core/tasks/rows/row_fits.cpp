#include "core/tasks/rows/row_fits.h"

namespace calltune {

FitResult fitOnRows(const FitJob& job, const QString& what,
                    const std::function<Recipe(const Analysis&, std::span<const TrainingRow>)>& fitter)
{
    const Analysis analysis = job.labelledAnalysis();
    return crossValidate(job, analysis, metricForStep(job, analysis), what, [&](const Training& training) {
        std::vector<TrainingRow> rows;
        for (int row = 0; row < std::ssize(training.siteOfRecording); ++row) {
            if (training.siteOfRecording[row] >= 0)
                rows.push_back({row, analysis.truth().rowsOf(row).begin});
        }
        return fitter(analysis, rows);
    });
}

FitResult fitRowsOnLattice(const FitJob& job, const QString& what, const std::vector<SearchAxis>& axes,
                           const std::function<Recipe(const SearchPoint&)>& recipeAt)
{
    const Analysis analysis = job.labelledAnalysis();
    return fitOnLattice(job, analysis, metricForStep(job, analysis), what, axes, recipeAt);
}

} // namespace calltune

#pragma once

#include "core/fit/fit_job.h"

namespace calltune {

/// A metric's value, signed so that more is better; minus infinity where there is none.
inline double meritOf(const Metric& metric, double value)
{
    return std::isnan(value) ? -std::numeric_limits<double>::infinity() : metric.gain(0, value);
}

/// The recordings that one fit may learn from.
struct Training {
    /// The job's recipe with only their labels, not measured. If they hold over `mostCells` scores, an even sample of
    /// them, whose runs may then lack the other recordings.
    std::function<Analysis(qint64 mostCells)> analysis;
    /// The merit on them of a recipe that keeps the rows. Each is computed once for all folds.
    std::function<double(const Recipe&)> merit;
    /// For each of the table's recordings: -1 if it is not among them, or else a number for its site. All are at site 0
    /// unless the fit is for new sites.
    std::vector<int> siteOfRecording;
    Task task;
};

/// Fits on all labelled recordings, and judges that whole procedure by fitting it anew for each fold of recordings and
/// of sites. The result keeps the job's recipe unless the gain on what was held out is clearly above its noise.
/// `what` names what is fitted, as in "the factors". `fitter` must keep the table's rows.
FitResult crossValidate(const FitJob& job, const Analysis& analysis, const Metric& metric, const QString& what,
                        const std::function<Recipe(const Training&)>& fitter);

} // namespace calltune

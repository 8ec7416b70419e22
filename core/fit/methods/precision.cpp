#include "core/base/text.h"
#include "core/fit/fit_job.h"
#include "core/fit/thresholds.h"
#include "core/workspace/verdicts.h"

namespace calltune {
namespace {

FitResult fitPrecision(const FitJob& job)
{
    const double precision = job.request.precision;
    if (std::isnan(precision) || precision <= 0 || precision >= 1)
        throw Error("The precision must lie between 0 and 1.");
    const Analysis analysis = job.labelledAnalysis();
    const ScoreTable& table = analysis.table();
    // Verdicts that were sampled speak for all recordings. Labels of some would only count those twice.
    const QHash<QString, std::vector<Verdict>> sampled =
        weightedVerdicts(analysis.truth().hasOnlyVerdicts() ? Annotations() : verdictsIn(job.workspace), table);

    FitResult result;
    ClassValues thresholds;
    for (int index = 0; index < table.classCount(); ++index) {
        job.task.check();
        const QString& name = table.classes[index];
        if (job.isLocked(name))
            continue;
        ClassThreshold found = thresholdIn(table, index, sampled.value(name), precision);
        if (const std::vector known =
                found.curve ? std::vector<Verdict>() : verdictsOf(analysis.truth(), index, table.columns[index]);
            !known.empty())
            found = thresholdIn(table, index, known, precision);
        if (found.rightCount + found.wrongCount == 0)
            continue;
        result.thresholds.insert(name, found);
        if (!found.advice.isEmpty())
            result.notes << name + ": " + found.advice;
        if (found.threshold)
            thresholds.insert(name, *found.threshold);
    }
    if (!analysis.pipeline().endsWithSliders() && !thresholds.isEmpty())
        result.notes << "Steps follow the factors, so the thresholds went into a new step of factors at the end.";
    result.recipe = withThresholds(job.recipe, analysis.pipeline(), thresholds);
    result.summary = QString("Found where a detection is right with a chance of %1 for %2 of %3 with verdicts.")
                         .arg(precision)
                         .arg(thresholds.size())
                         .arg(counted(result.thresholds.size(), "class", "classes"));
    return result;
}

} // namespace

const FitMethod precisionMethod{
    "precision",
    "Thresholds for a precision",
    "Sets each species' threshold where, by its verdicts, a detection is right with the wanted chance.",
    {FitMethod::NeedsLabels, FitMethod::UsesPrecision, FitMethod::SetsFactors},
    fitPrecision};

} // namespace calltune

#include "core/base/text.h"
#include "core/fit/fit_job.h"
#include "core/fit/recipe_edits.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

FitResult fitPrecision(const FitJob& job)
{
    const double precision = job.request.precision;
    if (std::isnan(precision) || precision <= 0 || precision >= 1)
        throw Error("The precision must lie between 0 and 1.");
    const Analysis analysis = job.labelledAnalysis();
    // A factor is a threshold only if nothing follows it. Where something does, new sliders come last.
    const bool addsSliders = !analysis.pipeline().endsWithSliders();
    const ScoreTable& table = analysis.table();

    FitResult result{.recipe = job.recipe};
    ClassValues factors;
    for (int index = 0; index < table.classCount(); ++index) {
        job.task.check();
        const QString& name = table.classes[index];
        const std::vector<Verdict> verdicts = verdictsOf(analysis.truth(), index, table.columns[index]);
        if (verdicts.empty() || job.isLocked(name))
            continue;
        const Calibration plain = table.columns[index].calibration.withFactor(1);
        const ClassThreshold found =
            thresholdForPrecision(verdicts, precision, table.sparse ? plain.probability(table.floor) : 0);
        result.thresholds.insert(name, found);
        if (!found.advice.isEmpty())
            result.notes << name + ": " + found.advice;
        if (found.threshold)
            factors.insert(name, plain.factorForCut(plain.cut(*found.threshold), job.recipe.threshold));
    }
    if (addsSliders && !factors.isEmpty()) {
        result.recipe.steps << Step{&oddsStep};
        result.notes << "Steps follow the factors, so the thresholds went into a new step of factors at the end.";
    }
    result.recipe = withFactors(result.recipe, factors);
    result.summary = QString("Found where a detection is right with a chance of %1 for %2 of %3 with verdicts.")
                         .arg(precision)
                         .arg(factors.size())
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

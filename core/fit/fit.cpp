#include "core/fit/fit_job.h"

#include "core/base/text.h"
#include "core/recipe/task_type.h"

namespace calltune {

std::span<const FitMethod* const> fitMethods()
{
    static constexpr std::array all{&tuneMethod,     &plattMethod,     &blendMethod,      &thresholdMethod,
                                    &smoothMethod,   &boostMethod,     &clipMethod,       &precisionMethod,
                                    &priorMethod,    &priorOddsMethod, &priorRatioMethod, &priorMatchMethod,
                                    &estimateMethod, &probeMethod};
    return all;
}

const FitMethod* fitMethodNamed(const QString& name)
{
    return namedIn(ofAnyTask(&TaskType::fits), name);
}

QString fitProblem(const FitMethod& method, const Workspace& workspace)
{
    const std::vector<Run>& runs = workspace.runs(method.setIn(workspace));
    const QString name = "The method " + quoted(method.name);
    if (runs.empty())
        return "There are no scores to fit.";
    if (namedIn(workspace.task().fits, method.name) == nullptr)
        return workspace.task().lacks("method", method.name, namesOf(workspace.task().fits));
    if (method.is(FitMethod::NeedsLabels) && workspace.labels.isEmpty())
        return name + " needs labels.";
    if (method.is(FitMethod::NeedsSeveralRuns) && runs.size() < 2)
        return name + " needs two runs or more.";
    if (method.is(FitMethod::NeedsEveryScore) && runs.front().table.sparse)
        return name + " needs every score, and a detection list does not say what lies under its floor.";
    if (method.is(FitMethod::NeedsWindows) && runs.front().table.rows->timing() == Rows::Timing::Whole)
        return name + " needs several windows a recording, and these scores have one row for each.";
    return {};
}

FitResult fit(const Workspace& workspace, const Recipe& recipe, const FitRequest& request, const Task& task)
{
    if (const QString problem = fitProblem(*request.method, workspace); !problem.isEmpty())
        throw Error(problem);
    const FitMethod& method = *namedIn(workspace.task().fits, request.method->name);
    const Set set = method.setIn(workspace);
    std::vector<ScoreTable> runs =
        workspace.tables(set, method.is(FitMethod::NeedsSeveralRuns) ? std::nullopt : request.run);
    const bool isOneOfSeveral = runs.size() < workspace.runs(set).size();
    FitResult result =
        method.run({workspace, request, task, isOneOfSeveral ? recipe.withoutBlend() : recipe, std::move(runs)});

    // No method puts a step before the blend, so it is where it was.
    for (qsizetype index = 0; isOneOfSeveral && index < recipe.steps.size(); ++index) {
        if (recipe.steps[index].type->joinsRuns && recipe.steps[index].enabled)
            result.recipe.steps[index].enabled = true;
    }
    result.changed = result.recipe != recipe;
    return result;
}

Analysis FitJob::labelledAnalysis() const
{
    Analysis analysis(runs, workspace.labels, recipe, task);
    analysis.requireLabelled(workspace.labels);
    if (request.method->is(FitMethod::NeedsFullLabels))
        requireFullLabels(analysis, *request.method);
    return analysis;
}

void requireFullLabels(const Analysis& analysis, const FitMethod& method)
{
    if (analysis.truth().isPartial())
        throw Error(
            QString("The labels are partial: most cells are unknown, and what was marked says nothing of what is "
                    "common, so %1 would gain on paper and do harm. Fit from prevalences, or from verdicts with "
                    "\"precision\". If what is not listed is absent, say so (--unlisted absent).")
                .arg(quoted(method.name)));
}

double highestFactor(const ScoreTable& base, const Calibration& calibration, double threshold)
{
    return base.sparse ? calibration.factorForCut(base.floor, threshold) : mostFinite;
}

} // namespace calltune

#include "app/cli/session.h"

#include "app/cli/terminal.h"
#include "core/project/recipe_pairing.h"

namespace calltune::cli {

Session::Session(const Arguments& arguments, const QStringList& needed)
    : task(progressTask()), otherInputs(arguments.all("--recipe"))
{
    const Inputs inputs = inputsFrom(arguments);
    for (const QString& names : needed) {
        if (std::ranges::none_of(names.split(" or "), [&](const QString& name) { return arguments.has(name); }))
            throw UsageError(names + " is required");
    }
    if (inputs.list.isEmpty())
        throw UsageError("Name something to open with --scores, --labels or --audio.");
    const qsizetype runs = arguments.groups("--scores").size();
    const qsizetype targets = arguments.groups("--target-scores").size();
    if (runs > 0 && targets > 0 && runs != targets)
        throw UsageError(QString("--scores names %1 and --target-scores %2. Give each run on both sets.")
                             .arg(counted(runs, "run"))
                             .arg(targets));

    if (arguments.has("--recipe"))
        recipe = Recipe::load(arguments.text("--recipe"));
    workspace = loadWorkspace(inputs, task);
    QStringList notes = workspace.notes;
    recipe = pairRecipe(recipe, workspace, notes);
    for (const QString& note : std::as_const(notes))
        tell("note: " + note);
}

Analysis Session::labelledAnalysis() const
{
    Analysis analysis(workspace.tables(Set::Tuning), workspace.labels, recipe, task);
    analysis.requireLabelled(workspace.labels);
    return analysis;
}

int Session::classNamed(const QString& name, const ScoreTable& table) const
{
    const qsizetype index = table.classes.indexOf(workspace.classes.find(name));
    if (index < 0)
        throw Error(QString("The scores have no class %1. They have %2.").arg(quoted(name), someOf(table.classes)));
    return int(index);
}

Option metricOption(Option::Kind kind, const QString& help)
{
    Option option{"--metric", kind, "", help};
    for (const Metric* metric : allMetrics())
        option.choices << metric->name;
    return option;
}

} // namespace calltune::cli

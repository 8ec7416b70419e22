#include "app/cli/session.h"

#include "app/cli/terminal.h"
#include "core/formats/take_tables.h"
#include "core/project/draft.h"
#include "core/project/load_workspace.h"
#include "core/project/recipe_pairing.h"
#include "core/project/relocation.h"
#include "core/recipe/task_type.h"

#include <QFileInfo>

namespace calltune::cli {
namespace {

Project projectAt(const QString& path)
{
    if (QFileInfo::exists(path) && !path.endsWith(projectExtension))
        throw UsageError(QString("%1 is no project (%2). Name other files with --scores, --labels or --audio.")
                             .arg(path, projectExtension));
    const ProjectFile file = ProjectFile::read(path);
    for (const UnsavedWork& work : abandonedWork(draftsFolder())) {
        if (work.belongsTo(file))
            tell("note: A crash left unsaved work on " + work.summary() +
                 ", which is not used here. Open the project in the window and save it.");
    }
    return file.project();
}

/// Whether a project or the options bring what an option such as "--labels" stands for.
bool provides(const Project& project, const QString& option)
{
    const auto isNamed = [&](const Input& input) { return option.mid(2) == inputKinds()[int(input.kind)].name; };
    return std::ranges::any_of(project.inputs.list, isNamed) ||
           (option == "--labels" && !project.annotations.isEmpty());
}

} // namespace

Session::Session(const Arguments& arguments, const QStringList& needed)
    : task(progressTask()), otherInputs(arguments.all("--recipe") + arguments.all("--project"))
{
    const bool hasProject = arguments.has("--project");
    Project project = hasProject ? projectAt(arguments.text("--project")) : Project();
    project.inputs = inputsFrom(arguments, project.inputs);
    for (const QString& names : needed) {
        const auto isGiven = [&](const QString& name) { return arguments.has(name) || provides(project, name); };
        if (std::ranges::none_of(names.split(" or "), isGiven))
            throw UsageError(names + (hasProject ? " is required, since the project has none" : " is required"));
    }
    if (project.inputs.list.isEmpty())
        throw UsageError("Name a project, or something to open with --scores, --labels or --audio.");
    if (hasProject && inputsFrom(arguments).list.isEmpty() && readOptionsFrom(arguments) != ReadOptions())
        throw UsageError("Options on how to read apply to the files that are named with them, not to a project's.");
    const qsizetype runs = arguments.groups("--scores").size();
    const qsizetype targets = arguments.groups("--target-scores").size();
    if (runs > 0 && targets > 0 && runs != targets)
        throw UsageError(QString("--scores names %1 and --target-scores %2. Give each run on both sets.")
                             .arg(counted(runs, "run"))
                             .arg(targets));

    const TaskType& type = project.inputs.taskType();
    for (const QString& name : arguments.all("--metric")) {
        if (namedIn(type.metrics, name) == nullptr)
            throw UsageError(type.lacks("metric", name, namesOf(type.metrics)) + " Choose the task with --task.");
    }

    work = project.work;
    recipe = arguments.has("--recipe") ? Recipe::load(arguments.text("--recipe")) : work.recipe;
    QStringList notes;
    if (const QList<UsedPath> missing = hasProject ? missingPaths(project.inputs) : QList<UsedPath>();
        !missing.isEmpty())
        throw Error(missing.front().path, "does not exist. If it has moved, open the project in the window to locate "
                                          "it, or name it with an option.");
    workspace = hasProject ? loadProject(project, notes, task) : loadWorkspace(project.inputs, task);
    notes << workspace.notes;
    // A project's recipe goes with its own scores as it is, just as in the window.
    if (arguments.has("--recipe") || runs + targets > 0)
        recipe = pairRecipe(recipe, workspace, notes);
    const std::vector<Run>& shown = workspace.runs(workspace.runs(Set::Tuning).empty() ? Set::Target : Set::Tuning);
    if (runs + targets == 0 && project.view.run && *project.view.run < std::ssize(shown)) {
        run = project.view.run;
        notes << QString("The project shows the run %1 alone, so that is used.").arg(quoted(shown[*run].name));
    }
    for (const QString& note : std::as_const(notes))
        tell("note: " + note);
}

Analysis Session::labelledAnalysis() const
{
    Analysis analysis(workspace.tables(Set::Tuning, run), workspace.labels, run ? recipe.withoutBlend() : recipe, task);
    analysis.requireLabelled(workspace.labels);
    return analysis;
}

ScoreTable Session::calibrated(Set set) const
{
    const std::vector<ScoreTable> tables = workspace.tables(set, run);
    return Pipeline(tables, tables.size() < workspace.runs(set).size() ? recipe.withoutBlend() : recipe, task).output();
}

ScoreTable Session::takeCalibrated(Set set)
{
    if (run || !workspace.task().isSound())
        return calibrated(set);
    return Pipeline(takeTables(workspace.sets[int(set)]), recipe, task, nullptr, Pipeline::Use::Once).output();
}

Analysis Session::takeLabelledAnalysis()
{
    if (run || !workspace.task().isSound())
        return labelledAnalysis();
    Analysis analysis(takeTables(workspace.sets[int(Set::Tuning)]), workspace.labels, recipe, task, nullptr,
                      Pipeline::Use::Once);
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

Option projectOption()
{
    return {"--project,project",
            Option::One,
            "FILE.calltune",
            "Its inputs, recipe, edits and verdicts. Input options take the place of its inputs of their kind.",
            {},
            "Inputs"};
}

Option withoutThresholdOption()
{
    return {"--without-threshold", Option::Flag, {}, "Also takes the classes that verdicts gave no threshold."};
}

void tellLeftOut(const QStringList& classes)
{
    if (!classes.isEmpty())
        tell(QString("note: Left out %1 with no threshold (--without-threshold keeps them): %2.")
                 .arg(counted(classes.size(), "class", "classes"), someOf(classes, 20)));
}

Option metricOption(Option::Kind kind, const QString& help)
{
    Option option{"--metric", kind, "", help};
    for (const Metric* metric : ofAnyTask(&TaskType::metrics))
        option.choices << metric->name;
    return option;
}

} // namespace calltune::cli

#include "app/gui/project/opening.h"

#include "app/gui/project/demo_folder.h"
#include "core/demo/demo.h"
#include "core/project/file_guess.h"
#include "core/project/proposal.h"
#include "core/project/recipe_pairing.h"
#include "core/recipe/task_type.h"
#include "core/tasks/rows/row_demo.h"

#include <QObject>

namespace calltune {
namespace {

Inputs demoInputs(const Task& task)
{
    const DemoFiles files = hasDemo(demoFolder()) ? demoFilesIn(demoFolder()) : writeDemo(demoFolder(), 1, task);
    Inputs inputs{{{Input::Kind::Labels, {files.labels}}, {Input::Kind::Audio, {files.audio, files.targetAudio}}}};
    for (qsizetype run = 0; run < files.runs.size(); ++run)
        inputs.list << Input{Input::Kind::Scores, {files.runs[run]}}
                    << Input{Input::Kind::TargetScores, {files.targetRuns[run]}};
    return inputs;
}

} // namespace

NewProject newProjectOf(Workspace workspace)
{
    NewProject project{std::move(workspace)};
    const Inputs& inputs = project.workspace.inputs;
    const std::vector<Run>& runs = project.workspace.runs(Set::Tuning);
    if (!runs.empty() && runs.front().table.sparse && inputs.has(Input::Kind::Audio) &&
        project.workspace.labels.isEmpty())
        project.view.tab = QObject::tr("Review");
    if (const auto table = std::ranges::find_if(inputs.list, holdsPrevalences); table != inputs.list.end()) {
        try {
            project.work.prevalences =
                readClassValues(table->paths.front(), ValueKind::Prevalence, project.workspace.classes).values;
            project.notes << QObject::tr("%1 gave target prevalences for %2.")
                                 .arg(table->title(), counted(project.work.prevalences.size(), "species", "species"));
        } catch (const Error& error) {
            project.notes << error.message();
        }
    }
    return project;
}

NewProject loadOpening(Opening opening, const Task& task)
{
    if (const TaskType& type = opening.inputs.taskType(); opening.demo && !type.isSound()) {
        opening.paths << writeRowDemo(type, demoFolder() + '-' + type.name);
        opening.demo = false;
    }
    NewProject opened = newProjectOf(
        importPaths(opening.demo ? demoInputs(task) : opening.inputs, opening.paths, opening.options, task));
    const QList<Input>& inputs = opened.workspace.inputs.list;
    if (std::ranges::all_of(inputs, [](const Input& input) { return input.kind == Input::Kind::Skipped; }))
        throw Error(inputs.isEmpty() ? QObject::tr("There are no tables or recordings to open.")
                                     : inputs.front().title() + ": " + inputs.front().note);
    if (opening.demo)
        opened.view = {.recording = opened.workspace.recordings.front(), .span = Span{0, 30}};
    if (!opening.recipePath.isEmpty())
        opened.work.recipe = pairRecipe(Recipe::load(opening.recipePath), opened.workspace, opened.notes);
    return opened;
}

} // namespace calltune

#include "core/demo/demo.h"
#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/tasks/rows/row_demo.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

Report runDemo(const Arguments& arguments)
{
    const QString folder = arguments.text("folder");
    const int seed = arguments.wholeNumber("--seed", 0, std::numeric_limits<int>::max()).value_or(1);
    const QString done = "Wrote the synthetic demo to " + folder + '\n';
    if (const TaskType* type = namedIn(taskTypes(), arguments.text("--task")); type != nullptr && !type->isSound())
        return {{{"files", QJsonArray::fromStringList(writeRowDemo(*type, folder, seed))}}, done};
    const DemoFiles files = writeDemo(folder, seed, progressTask());
    return {{{"audio", files.audio},
             {"labels", files.labels},
             {"scores", QJsonArray::fromStringList(files.runs)},
             {"target_audio", files.targetAudio},
             {"target_scores", QJsonArray::fromStringList(files.targetRuns)},
             {"recipe", files.recipe},
             {"true_factors", files.trueFactors}},
            done};
}

} // namespace

Command demoCommand()
{
    return {{"demo",
             "Writes the synthetic demo: recordings, two models' scores, labels and an example recipe.",
             {{"folder", Option::Required, "DIR", "Made if need be."},
              {"--seed", Option::One, "N", "Default: 1."},
              {"--task", Option::One, "", "Writes the tables of that task's demo instead.", namesOf(taskTypes())}}},
            runDemo};
}

} // namespace calltune::cli

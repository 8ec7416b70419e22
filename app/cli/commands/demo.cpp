#include "core/demo/demo.h"
#include "app/cli/command.h"
#include "app/cli/terminal.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

Report runDemo(const Arguments& arguments)
{
    const QString folder = arguments.text("folder");
    const DemoFiles files = writeDemo(
        folder, arguments.wholeNumber("--seed", 0, std::numeric_limits<int>::max()).value_or(1), progressTask());
    return {{{"audio", files.audio},
             {"labels", files.labels},
             {"scores", QJsonArray::fromStringList(files.runs)},
             {"target_audio", files.targetAudio},
             {"target_scores", QJsonArray::fromStringList(files.targetRuns)},
             {"recipe", files.recipe},
             {"true_factors", files.trueFactors}},
            "Wrote the synthetic demo to " + folder + '\n'};
}

} // namespace

Command demoCommand()
{
    return {{"demo",
             "Writes the synthetic demo: recordings, two models' scores, labels and an example recipe.",
             {{"folder", Option::Required, "DIR", "Made if need be."}, {"--seed", Option::One, "N", "Default: 1."}}},
            runDemo};
}

} // namespace calltune::cli

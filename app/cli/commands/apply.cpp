#include "app/cli/command.h"
#include "app/cli/session.h"
#include "app/cli/terminal.h"
#include "core/exports/export.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

Report runApply(const Arguments& arguments)
{
    if (arguments.has("--format") && arguments.has("--like"))
        throw UsageError("--like decides the layout, so --format cannot go with it.");
    Session session(arguments, {"--scores or --target-scores"});
    ExportRequest request{.path = arguments.text("-o"),
                          .set = session.workspace.exportSet(),
                          .run = session.run,
                          .likePath = arguments.text("--like"),
                          .otherInputs = session.otherInputs,
                          .onlyConfirmed = arguments.has("--only-confirmed"),
                          .withoutThreshold = arguments.has("--without-threshold")};
    if (arguments.has("--format"))
        request.format = exportFormatNamed(arguments.text("--format"));
    if (arguments.has("--write"))
        request.scale = arguments.text("--write") == nameOf(Scale::Logit) ? Scale::Logit : Scale::Probability;

    if ((request.onlyConfirmed || request.withoutThreshold) && !request.format->listsDetections)
        throw UsageError("--only-confirmed and --without-threshold need a --format that lists detections.");

    const QStringList leftOut = classesLeftOut(session.workspace, session.recipe, request);
    tellLeftOut(leftOut);
    const qint64 rows = exportScores(std::move(session.workspace), session.recipe, request, session.task);
    const QString set = request.set == Set::Target ? "target" : "tuning";
    return {{{"output", request.path}, {"rows", rows}, {"set", set}, {"left_out", QJsonArray::fromStringList(leftOut)}},
            QString("Wrote %1 of the %2 set to %3\n").arg(counted(rows, "row"), set, request.path)};
}

} // namespace

Command applyCommand()
{
    Option format{"--format", Option::One, "", "Default: the layout that the scores came in."};
    for (const ExportFormat* each : exportFormats())
        format.choices << each->name;
    return {
        {"apply", "Writes the scores after the recipe: the target set, if there is one.",
         inputOptions() << Option{"-o,--output", Option::Required, "FILE", "Replaced only once the new one is whole."}
                        << format
                        << Option{"--like", Option::One, "FILE",
                                  "A sample submission that gives the rows, the columns and their order."}
                        << Option{"--write",
                                  Option::One,
                                  "",
                                  "Default: probabilities, unless they would merge distinct scores.",
                                  {"probability", "logit"}}
                        << Option{"--only-confirmed",
                                  Option::Flag,
                                  {},
                                  "Lists only the detections that a label or a verdict says are right."}
                        << withoutThresholdOption()},
        runApply};
}

} // namespace calltune::cli

#include "core/fit/probes.h"

#include "app/cli/command.h"
#include "app/cli/fit_report.h"
#include "app/cli/session.h"
#include "core/base/text.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

Report runProbes(const Arguments& arguments)
{
    const ProbeRequest request{arguments.text("-o"), arguments.text("--like"), seedOf(arguments)};
    const Session session(arguments, {"--scores or --target-scores"});
    const QStringList files = writeProbes(session.workspace, request, session.task);
    return {
        {{"output", request.folder}, {"files", QJsonArray::fromStringList(files)}},
        QString("Wrote %1 to %2\nEnter their scores in probe_scores.csv there, and give it to fit --method probe.\n")
            .arg(counted(files.size(), "submission"), request.folder)};
}

} // namespace

Command probesCommand()
{
    return {{"probes", "Writes one submission a class, whose leaderboard scores reveal the prevalences.",
             inputOptions() << Option{"-o,--output", Option::Required, "DIR", "Made if need be."}
                            << Option{"--like", Option::One, "FILE",
                                      "A sample submission that gives the rows, the columns and their order."}
                            << seedOption()},
            runProbes};
}

} // namespace calltune::cli

#include "app/cli/command.h"
#include "app/cli/fit_report.h"
#include "app/cli/session.h"
#include "app/cli/terminal.h"
#include "core/review/verdict_table.h"

namespace calltune::cli {
namespace {

ScoreTable rawTableOf(const Session& session, const Arguments& arguments)
{
    const Workspace& workspace = session.workspace;
    const std::optional<int> number = arguments.wholeNumber("--run", 1, int(workspace.runs(Set::Tuning).size()));
    const std::optional<int> run = number ? std::optional(*number - 1) : session.run;
    const Recipe recipe = run ? session.recipe.withoutBlend() : session.recipe;
    return Pipeline(workspace.tables(Set::Tuning, run), recipe.raw(), session.task).output();
}

QStringList bandEdgeTexts()
{
    QStringList texts;
    for (const double edge : scoreBandEdges)
        texts << QString::number(edge);
    return texts;
}

Report runSample(const Arguments& arguments)
{
    SampleRequest request{.seed = seedOf(arguments)};
    request.count = arguments.wholeNumber("--count", 1, SampleRequest::mostClips).value_or(request.count);
    request.lowest = arguments.number("--lowest", 0, 1).value_or(request.lowest);
    request.highest = arguments.number("--highest", 0, 1).value_or(request.highest);
    if (request.lowest >= request.highest)
        throw UsageError("--lowest must lie under --highest.");
    const Session session(arguments, {"--scores"});
    const ScoreTable raw = rawTableOf(session, arguments);
    QStringList classes = arguments.has("--class") ? QStringList() : raw.classes;
    for (const QString& name : arguments.all("--class"))
        classes << raw.classes[session.classNamed(name, raw)];
    classes.removeDuplicates();
    classes.removeIf(isNoCall);

    std::vector<ReviewSample> samples;
    QJsonObject json;
    QList<QStringList> rows{{"class", "clips", "drawn from"}};
    for (qsizetype index = 0; index < classes.size(); ++index) {
        session.task.report("Sampling", double(index) / double(classes.size()));
        request.className = classes[index];
        ReviewSample sample(raw, session.workspace, request, session.task.quiet());
        if (sample.clips().empty())
            continue;
        json[request.className] =
            QJsonObject{{"clips", qint64(sample.clips().size())}, {"population", sample.population()}};
        rows << QStringList{request.className, QString::number(sample.clips().size()),
                            QString::number(sample.population())};
        samples.push_back(std::move(sample));
    }
    if (samples.empty())
        throw Error(QString("No score lies from %1 to %2. Widen the range with --lowest and --highest.")
                        .arg(request.lowest)
                        .arg(request.highest));
    if (const int silent = samples.front().silentRecordingCount(); silent > 0)
        tell(QString("note: Passed over %1 with no audio.").arg(counted(silent, "recording")));
    const QString path = arguments.text("-o");
    const qint64 lines = writeSampleTable(path, session.workspace, raw, samples, session.otherInputs);
    return {{{"output", path}, {"rows", lines}, {"classes", json}},
            tableText(rows) + QString("Wrote %1 to %2\n").arg(counted(lines, "row"), path)};
}

Report runVerdicts(const Arguments& arguments)
{
    const Session session(arguments, {"--scores"});
    const QString path = arguments.text("-o");
    const qint64 lines =
        writeVerdictTable(path, session.workspace, rawTableOf(session, arguments), session.otherInputs);
    return {{{"output", path}, {"rows", lines}}, QString("Wrote %1 to %2\n").arg(counted(lines, "verdict"), path)};
}

QList<Option> verdictTableOptions()
{
    return inputOptions() << Option{"-o,--output", Option::Required, "FILE", "A table that opens again with --labels."}
                          << Option{"--run", Option::One, "N",
                                    "Takes the scores of this run alone, counting from 1. Default: the blend."};
}

} // namespace

Command sampleCommand()
{
    return {{"sample", "Draws detections to review, evenly across bands of raw scores, as the Review tab does.",
             verdictTableOptions()
                 << Option{"--class", Option::Repeated, "NAME", "May be repeated. Default: every class."}
                 << Option{"--count", Option::One, "N",
                           "Clips for each class, with those that have a verdict. Default: 96."}
                 << Option{"--lowest", Option::One, "", "The lowest score. Default: 0.1.", bandEdgeTexts()}
                 << Option{"--highest", Option::One, "", "The highest score. Default: 1.", bandEdgeTexts()}
                 << seedOption()},
            runSample};
}

Command verdictsCommand()
{
    return {
        {"verdicts", "Writes the verdicts of a project, or of several tables, as one table.", verdictTableOptions()},
        runVerdicts};
}

} // namespace calltune::cli

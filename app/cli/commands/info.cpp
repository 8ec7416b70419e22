#include "app/cli/command.h"
#include "app/cli/session.h"
#include "app/cli/terminal.h"
#include "core/audio/audio_reader.h"
#include "core/base/parallel.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

QJsonArray runsJson(const Workspace& workspace, Set set)
{
    QJsonArray list;
    for (const Run& run : workspace.runs(set)) {
        QJsonObject json{{"name", run.name},
                         {"layout", run.sources.front().sheet.layout->title},
                         {"rows", run.listedRows},
                         {"classes", run.listedClasses},
                         {"recordings", run.table.rows->recordingCount()},
                         {"cells", run.table.cellCount()},
                         {"scale", nameOf(run.table.scale)},
                         {"sparse", run.table.sparse}};
        if (run.table.sparse)
            json["floor"] = run.table.floor;
        list << json;
    }
    return list;
}

QJsonObject labelsJson(const Labels& labels)
{
    QSet<int> classes;
    for (const RecordingLabels& recording : labels.recordings) {
        for (const Label& label : recording.labels) {
            if (label.classIndex != Label::noClass && label.presence != Presence::Unknown)
                classes << label.classIndex;
        }
    }
    return {{"recordings", labels.recordings.size()}, {"classes", classes.size()}, {"events", labels.eventCount()}};
}

Report runInfo(const Arguments& arguments)
{
    const Session session(arguments);
    const Workspace& workspace = session.workspace;
    Report report;
    QStringList audioFiles;
    for (qsizetype index = 0; index < workspace.inputs.list.size(); ++index) {
        const Input& input = workspace.inputs.list[index];
        const InputReport& found = workspace.reports[index];
        report.text += QString("%1: %2\n  %3: %4\n")
                           .arg(inputKinds()[int(input.kind)].title, input.title(), found.layout, found.contents);
        if (input.kind == Input::Kind::Audio)
            audioFiles << found.files;
    }

    std::vector<AudioInfo> recordings(audioFiles.size());
    parallelFor(audioFiles.size(), [&](qint64 index) {
        session.task.report("Measuring recordings", double(index) / double(audioFiles.size()));
        recordings[index] = probeAudio(audioFiles.at(index));
    });
    QJsonArray audio;
    for (const AudioInfo& info : recordings) {
        audio << QJsonObject{
            {"path", info.path}, {"seconds", info.seconds()}, {"rate", info.rate}, {"channels", info.channels}};
        report.text += QString("  %1: %2 s, %3 Hz, %4\n")
                           .arg(info.path, QString::number(info.seconds()), QString::number(info.rate),
                                counted(info.channels, "channel"));
        if (!info.warning.isEmpty())
            tell("note: " + info.path + ": " + info.warning);
    }
    for (const QString& sentence : workspace.pairing)
        report.text += sentence + '\n';
    report.json = {{"scores", runsJson(workspace, Set::Tuning)},
                   {"target_scores", runsJson(workspace, Set::Target)},
                   {"labels", labelsJson(workspace.labels)},
                   {"audio", audio},
                   {"notes", QJsonArray::fromStringList(workspace.notes)}};
    return report;
}

} // namespace

Command infoCommand()
{
    return {{"info", "Says what the inputs hold, and what paired.", inputOptions()}, runInfo};
}

} // namespace calltune::cli

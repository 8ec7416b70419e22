#include "app/cli/command.h"
#include "app/cli/session.h"
#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/exports/segments/segment_export.h"
#include "core/segments/queues.h"
#include "core/segments/sed_scores.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

constexpr double longestSettingSeconds = 600;

SegmentRule::Levels checkedLevels(SegmentRule::Levels levels, const QString& source)
{
    if (!levels.isValid())
        throw UsageError(QString("%1: the low threshold (%2) must lie above 0 and at most at the high one (%3).")
                             .arg(source)
                             .arg(levels.low)
                             .arg(levels.high));
    return levels;
}

SegmentRule ruleFrom(const Arguments& arguments, const Session& session, const ScoreTable& table)
{
    SegmentRule rule = session.work.segments;
    const double high = arguments.number("--high", 0, 1).value_or(rule.levels.high);
    const double low = arguments.number("--low", 0, 1).value_or(std::min(rule.levels.low, high));
    rule.levels = checkedLevels({low, high}, "--low and --high");
    for (const QString& text : arguments.all("--levels")) {
        const QStringList numbers = text.section('=', -1).split(',');
        if (!text.contains('=') || numbers.size() != 2)
            throw UsageError("--levels takes CLASS=LOW,HIGH, not " + quoted(text) + '.');
        rule.byClass[table.classes[session.classNamed(text.section('=', 0, -2), table)]] =
            checkedLevels({numbers[0].toDouble(), numbers[1].toDouble()}, "--levels " + quoted(text));
    }
    rule.bridgeSeconds = arguments.number("--bridge", 0, longestSettingSeconds).value_or(rule.bridgeSeconds);
    rule.shortestSeconds = arguments.number("--shortest", 0, longestSettingSeconds).value_or(rule.shortestSeconds);
    rule.followsWeakLabels = rule.followsWeakLabels && !arguments.has("--ignore-weak-labels");
    return rule;
}

SegmentRequest segmentRequestFrom(const Arguments& arguments, const Session& session)
{
    SegmentRequest request{.path = arguments.text("-o"),
                           .cropsAudio = arguments.all("--crops").contains("audio"),
                           .cropsMel = arguments.all("--crops").contains("mel"),
                           .otherInputs = session.otherInputs};
    if (arguments.has("--format"))
        request.format = segmentFormatNamed(arguments.text("--format"));
    if (!request.format->hasPieces && (arguments.has("--crops") || arguments.has("--length")))
        throw UsageError("--crops and --length go with --format chunks or noise.");
    request.pieceSeconds = arguments.number("--length", 0.01, longestSettingSeconds).value_or(request.pieceSeconds);
    return request;
}

void addCounts(Report& report, const SegmentCounts& all)
{
    QJsonObject counts;
    QJsonObject lengths;
    QList<QStringList> table{{"state", "segments", "seconds"}};
    for (const auto& [state, part] : {std::pair(Presence::Present, all.present), {Presence::Unknown, all.uncertain}}) {
        counts[stateName(state)] = part.count;
        lengths[stateName(state)] = part.seconds;
        table << QStringList{stateName(state), QString::number(part.count), QString::number(part.seconds, 'f', 3)};
    }
    report.json["segments"] = counts;
    report.json["seconds"] = lengths;
    report.text += tableText(table);
}

void addSedScores(Report& report, const SedScores& scores, const QStringList& classes)
{
    const auto toJson = [](const SedScore& score) {
        return QJsonObject{{"segment-f1", score.seconds.f1()}, {"event-f1", score.events.f1()}};
    };
    QJsonObject byClass;
    for (qsizetype index = 0; index < classes.size(); ++index)
        byClass[classes[index]] = toJson(scores.byClass[index]);
    report.json["metrics"] = toJson(scores.all);
    report.json["classes"] = byClass;
    report.text += '\n' + tableText({{"segment-f1", figure(scores.all.seconds.f1())},
                                     {"event-f1", figure(scores.all.events.f1())}});
}

void addQueue(Report& report, const Queue& queue)
{
    QJsonArray list;
    QList<QStringList> table{{"recording", "start", "end", "class", "score"}};
    for (const QueueItem& item : queue.items) {
        list << QJsonObject{{"recording", item.recording},
                            {"start", item.span.start},
                            {"end", item.span.end},
                            {"class", item.className},
                            {"score", item.score}};
        table << QStringList{item.recording, QString::number(item.span.start, 'f', 3),
                             QString::number(item.span.end, 'f', 3), item.className, figure(item.score)};
    }
    report.json["queue"] = list;
    report.json["queue_length"] = queue.length;
    report.text += '\n' + tableText(table);
    if (queue.length > std::ssize(queue.items))
        report.text += QString("These are the first of %1. --top lists more.\n").arg(counted(queue.length, "item"));
}

Report runSegments(const Arguments& arguments)
{
    Session session(arguments, {"--scores or --target-scores"});
    const Workspace& workspace = session.workspace;
    const SegmentRequest request = segmentRequestFrom(arguments, session);
    // Labels are the tuning set's, and so are most queues.
    const bool needsLabels =
        request.format == &correctedLabelsFormat || (arguments.has("--queue") && !workspace.labels.isEmpty());
    const Set chosen = arguments.has("--tuning-set") || (needsLabels && !workspace.runs(Set::Tuning).empty())
                           ? Set::Tuning
                           : workspace.exportSet();
    if (workspace.runs(chosen).empty())
        throw UsageError("--tuning-set needs --scores.");
    // A queue may compare the runs themselves.
    const ScoreTable table = arguments.has("--queue") ? session.calibrated(chosen) : session.takeCalibrated(chosen);
    const SegmentSource source = segmentSourceOf(workspace, table, ruleFrom(arguments, session, table));
    const SegmentJob job{workspace, source, request, session.task};

    if (const QString note = source.floorNote(); !note.isEmpty())
        tell("note: " + note);

    const QString set = chosen == Set::Target ? "target" : "tuning";
    Report report{{{"set", set}}};
    addCounts(report, job.segmenter.counts());
    if (const std::optional<SedScores> scores = sedScoresOf(source, session.task))
        addSedScores(report, *scores, table.classes);
    if (const QueueKind* kind = queueKindNamed(arguments.text("--queue"))) {
        const auto top = int(arguments.wholeNumber("--top", 1, 1'000'000).value_or(Queue::usualMost));
        addQueue(report, queueOf(*kind, {source, workspace.tables(chosen), session.recipe, top}, session.task));
    }
    if (arguments.has("-o")) {
        const qint64 written = job.write();
        report.json["output"] = request.path;
        report.json["written"] = written;
        report.text +=
            QString("\nWrote %1 of the %2 set to %3\n").arg(counted(written, request.format->unit), set, request.path);
    }
    return report;
}

} // namespace

Command segmentsCommand()
{
    Option format{"--format", Option::One, "",
                  "Default: csv. Audacity tracks, masks, chunks and noise go to a folder."};
    for (const SegmentFormat* each : segmentFormats())
        format.choices << each->name;
    Option queue{"--queue", Option::One, "", "Lists the likely mistakes of one kind, the likeliest first."};
    for (const QueueKind& kind : queueKinds())
        queue.choices << kind.name;
    const SegmentRule::Levels usual;
    return {
        {"segments", "Makes pseudo-labels of the scores after the recipe: the target set's, if there is one.",
         inputOptions() +
             QList<Option>{
                 {"--high", Option::One, "X", QString("A row is present from here up. Default: %1.").arg(usual.high)},
                 {"--low", Option::One, "X",
                  QString("A row is uncertain from here up to --high. Default: %1.").arg(usual.low)},
                 {"--levels", Option::Repeated, "CLASS=LOW,HIGH", "One class's own thresholds."},
                 {"--bridge", Option::One, "S", "Joins present segments that are at most this far apart."},
                 {"--shortest", Option::One, "S", "Drops shorter segments."},
                 {"--ignore-weak-labels", Option::Flag, "",
                  "Lets a class be present in a clip whose labels leave it out."},
                 {"--tuning-set", Option::Flag, "", "Takes the tuning set, although there is a target set."},
                 {"-o,--output", Option::One, "PATH", "Without it, only counts are printed."},
                 format,
                 {"--length", Option::One, "S", "Of a chunk, and the least of a stretch of noise. Default: 5."},
                 {"--crops",
                  Option::Many,
                  "",
                  "Also writes each chunk or stretch as a WAV file, a mel spectrogram, or both.",
                  {"audio", "mel"}},
                 queue,
                 {"--top", Option::One, "N",
                  QString("How many items of the queue to list. Default: %1.").arg(Queue::usualMost)}}},
        runSegments};
}

} // namespace calltune::cli

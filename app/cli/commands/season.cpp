#include "app/cli/split_report.h"
#include "app/cli/terminal.h"
#include "core/exports/export.h"
#include "core/fit/thresholds.h"
#include "core/season/season_export.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

/// The whole season's effort, and a line and an object for each species that was detected.
Report seasonTotals(const Season& season, const SeasonTable& counts, const ClassCatalogue& names)
{
    const std::vector<SeasonBin> whole = season.binsBy({}).bins();
    const SeasonBin all = whole.empty() ? SeasonBin() : whole.front();
    std::vector<std::pair<qint64, int>> totals;
    qint64 detections = 0;
    for (int index = 0; index < std::ssize(counts.byClass); ++index) {
        const qint64 sum = detectionsIn(counts.byClass[index]);
        if (sum > 0)
            totals.emplace_back(sum, index);
        detections += sum;
    }
    std::ranges::stable_sort(totals, std::greater(), [](auto total) { return total.first; });

    QJsonObject classes;
    QList<QStringList> rows{{"class", "detections", "per hour"}};
    for (const auto& [sum, index] : totals) {
        const QString& name = season.table().classes[index];
        const double rate = Tally{double(sum), all.hours()}.value();
        classes[name] = QJsonObject{{"detections", sum}, {"per_hour", rate}};
        rows << QStringList{names.displayName(name, NameStyle::Common), QString::number(sum), figure(rate)};
    }
    return {{{"recordings", all.recordings},
             {"hours", all.hours()},
             {"hours_estimated", all.estimatedSeconds / 3600},
             {"detections", detections},
             {"sites", QJsonArray::fromStringList(season.places().sites())},
             {"classes", classes}},
            tableText(rows) + QString("\n%1 of %2 in %3 hours of %4\n")
                                  .arg(counted(detections, "detection"),
                                       counted(std::ssize(totals), "species", "species"),
                                       QString::number(all.hours(), 'f', 2), counted(all.recordings, "recording"))};
}

Report runSeason(const Arguments& arguments)
{
    const SeasonSplit split = seasonSplitFrom(arguments).value_or(SeasonSplit{true, Period::Day});
    Session session(arguments, {"--scores or --target-scores"});
    const Workspace& workspace = session.workspace;
    const Set set = workspace.exportSet();
    const std::shared_ptr<const RecordingPlaces> places = placesFor(session, split);
    const auto effort = std::make_shared<Effort>(effortOf(workspace, set, session.run, *places, session.task));
    const ScoreTable table = session.takeCalibrated(set);
    const QStringList leftOut =
        arguments.has("--without-threshold") ? QStringList() : classesWithoutThreshold(session.recipe, table);
    tellLeftOut(leftOut);
    const Season season(places, effort, withoutClasses(table, leftOut), session.recipe.threshold, workspace.labels);
    for (const QString& note : season.effort().notes)
        tell("note: " + note);

    const SeasonTable counts = season.count(split, {}, session.task);
    Report report = seasonTotals(season, counts, workspace.classes);
    report.json["left_out"] = QJsonArray::fromStringList(leftOut);
    report.json["set"] = set == Set::Target ? "target" : "tuning";
    if (const QString path = arguments.text("-o"); arguments.has("-o")) {
        const qint64 lines = writeSeasonTable(
            path, season, counts, arguments.text("--layout") == "wide" ? SeasonLayout::Wide : SeasonLayout::Long,
            workspace.classes, workspace.inputFiles() << session.otherInputs, session.task);
        report.json["output"] = path;
        report.json["rows"] = lines;
        report.text += QString("Wrote %1 to %2\n").arg(counted(lines, "row"), path);
    }
    return report;
}

} // namespace

Command seasonCommand()
{
    return {
        {"season", "Counts detections by site and day, beside the hours recorded: of the target set, if there is one.",
         inputOptions() << Option{"-o,--output", Option::One, "FILE", "The table. Without it, only totals are printed."}
                        << Option{"--by", Option::One, "PARTS",
                                  "Of site, hour, and date, week or month. Default: site,date."}
                        << Option{"--layout",
                                  Option::One,
                                  "",
                                  "A line for each species detected (the default), or a column.",
                                  {"long", "wide"}}
                        << withoutThresholdOption()},
        runSeason};
}

} // namespace calltune::cli

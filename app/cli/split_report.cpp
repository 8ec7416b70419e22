#include "app/cli/split_report.h"

#include "app/cli/terminal.h"
#include "core/exports/line_writer.h"
#include "core/fit/sites.h"
#include "core/recipe/task_type.h"
#include "core/season/season_export.h"
#include "core/tasks/rows/column_split.h"

#include <QJsonArray>

namespace calltune::cli {

std::optional<SeasonSplit> seasonSplitFrom(const Arguments& arguments)
{
    if (!arguments.has("--by"))
        return {};
    if (const std::optional<SeasonSplit> split = SeasonSplit::fromString(arguments.text("--by")))
        return split;
    throw UsageError("--by takes site, hour, and one of date, week and month, parted by commas.");
}

std::shared_ptr<const RecordingPlaces> placesFor(const Session& session, SeasonSplit split)
{
    const Workspace& workspace = session.workspace;
    auto places = std::make_shared<const RecordingPlaces>(workspace, SiteRule(), session.task);
    if (split.bySite && places->sites().value(0).isEmpty())
        tell("note: No sites were found. Say where they stand with --sites.");
    else if (split.bySite)
        tell(QString("note: %1, by --sites %2: %3.")
                 .arg(counted(places->sites().size(), "site"), places->rule().toString(), someOf(places->sites())));
    const auto lacking = std::ranges::count_if(workspace.recordings, [&](const QString& name) {
        return split.byHour ? places->of(name).secondOfDay < 0
                            : split.period != Period::None && places->of(name).date.isNull();
    });
    if (lacking > 0)
        tell(QString("note: %1 no %2 such as 20260401_053000 in the name, so that field is empty.")
                 .arg(counted(lacking, "recording has", "recordings have"), split.byHour ? "time" : "date"));
    return places;
}

void addSplitMetrics(Report& report, const Arguments& arguments, const Session& session, const Analysis& analysis,
                     const MetricList& metrics, SeasonSplit split)
{
    const std::shared_ptr<const RecordingPlaces> places = placesFor(session, split);
    const SplitMetrics found =
        splitMetrics(analysis.evaluation().scored(), *analysis.table().rows, metrics, *places, split, {}, session.task);
    QList<QStringList> rows{split.columns() << "recordings" << "rows" << "present"};
    for (const Metric* metric : metrics)
        rows.front() << metric->name;
    QJsonArray groups;
    for (const GroupMeasures& group : found.measured) {
        QStringList row = found.keys[group.group].texts(split, places->sites());
        QJsonObject json{{"recordings", group.recordings}, {"rows", group.rows}, {"present", group.present}};
        for (qsizetype index = 0; index < row.size(); ++index)
            json[rows.front()[index]] = row[index];
        row << QString::number(group.recordings) << QString::number(group.rows) << QString::number(group.present);
        QJsonObject values;
        for (std::size_t index = 0; index < metrics.size(); ++index) {
            values[metrics[index]->name] = group.values[index];
            row << figure(group.values[index]);
        }
        json["metrics"] = values;
        groups << json;
        rows << row;
    }
    report.json["groups"] = groups;
    report.text += '\n' + tableText(rows);
    if (arguments.has("--by-csv"))
        writeSplitMetrics(arguments.text("--by-csv"), found, *places,
                          session.workspace.inputFiles() << session.otherInputs);
}

void addColumnSplit(Report& report, const Arguments& arguments, const Session& session, const Analysis& analysis,
                    const MetricList& metrics)
{
    const ColumnSplit split =
        splitByColumn(analysis, session.workspace.details, arguments.text("--by"), metrics, session.task);
    QList<QStringList> rows{QStringList{split.column, "rows"} + namesOf(metrics)};
    QJsonArray groups;
    for (const GroupMeasures& group : split.measured) {
        rows << QStringList{split.groups.names[group.group], QString::number(group.rows)};
        QJsonObject values;
        for (std::size_t index = 0; index < metrics.size(); ++index) {
            values[metrics[index]->name] = group.values[index];
            rows.back() << figure(group.values[index]);
        }
        groups << QJsonObject{{"value", rows.back().front()}, {"rows", group.rows}, {"metrics", values}};
    }
    report.json["groups"] = groups;
    report.text += '\n' + tableText(rows);
    if (!arguments.has("--by-csv"))
        return;
    LineWriter file(arguments.text("--by-csv"), session.workspace.inputFiles() << session.otherInputs);
    file.markForSpreadsheets();
    file.write(1, 1, [&](qint64, Lines& lines) {
        for (const QString& name : std::as_const(rows.front()))
            lines.name(name);
        lines.endLine();
        for (const GroupMeasures& group : split.measured) {
            lines.name(split.groups.names[group.group]).number(group.rows);
            for (const double value : group.values)
                lines.number(value);
            lines.endLine();
        }
    });
    file.commit();
}

} // namespace calltune::cli

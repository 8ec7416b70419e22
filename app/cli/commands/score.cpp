#include "app/cli/command.h"
#include "app/cli/session.h"
#include "app/cli/split_report.h"
#include "app/cli/terminal.h"
#include "core/metrics/known_metrics.h"
#include "core/recipe/task_type.h"

namespace calltune::cli {
namespace {

MetricList chosenMetrics(const Arguments& arguments, const Truth& truth, const TaskType& type)
{
    if (truth.hasOnlyVerdicts()) {
        tell("note: The labels are verdicts on detections, which give no recall. Only precision allows for how they "
             "were sampled; any other metric describes the verdicts alone.");
    }
    MetricList metrics;
    const auto add = [&](const Metric* metric) {
        if (std::ranges::find(metrics, metric) == metrics.end())
            metrics.push_back(metric);
    };
    for (const QString& name : arguments.all("--metric"))
        add(metricNamed(name));
    if (std::ranges::any_of(metrics, [](const Metric* metric) { return metric->is(Metric::UsesThreshold); })) {
        add(&precisionMetric);
        if (!truth.hasOnlyVerdicts())
            add(&recallMetric);
    }
    if (!metrics.empty())
        return metrics;
    return type.isSound() ? metricsKnownFrom(truth) : type.metrics;
}

/// Adds a line and an object for each class.
void addClasses(Report& report, const Analysis& analysis, const MetricList& metrics)
{
    const bool isCounted = !analysis.truth().hasValues();
    QList<QStringList> rows{isCounted ? QStringList{"class", "present", "absent"} : QStringList{"target"}};
    std::vector<std::pair<const Metric*, std::vector<Tally>>> columns;
    for (const Metric* metric : metrics) {
        if (std::vector<Tally> tallies = analysis.evaluation().classTallies(*metric); !tallies.empty()) {
            columns.emplace_back(metric, std::move(tallies));
            rows.front() << metric->name;
        }
    }
    QJsonObject classes;
    for (int index = 0; index < analysis.table().classCount(); ++index) {
        const ClassTruth& truth = analysis.truth().classes()[index];
        const QString& name = analysis.table().classes[index];
        if (!truth.counts)
            continue;
        QJsonObject json{{"present", qint64(truth.present.size())},
                         {"absent", truth.absentCount},
                         {"factor", analysis.factor(index)}};
        QStringList row{name, QString::number(truth.present.size()), QString::number(truth.absentCount)};
        if (!isCounted) {
            json = {};
            row = {name};
        }
        for (const auto& [metric, tallies] : columns) {
            json[metric->name] = tallies[index].value();
            row << figure(tallies[index].value());
        }
        classes[name] = json;
        rows << row;
    }
    report.json["classes"] = classes;
    report.text = tableText(rows) + '\n';
}

Report runScore(const Arguments& arguments)
{
    if (!arguments.has("--by") && arguments.has("--by-csv"))
        throw UsageError("--by-csv needs --by.");
    Session session(arguments, {"--scores", "--labels or --absent"});
    const TaskType& type = session.workspace.task();
    const std::optional<SeasonSplit> split = type.isSound() ? seasonSplitFrom(arguments) : std::nullopt;
    Analysis analysis = session.takeLabelledAnalysis();
    const MetricList metrics = chosenMetrics(arguments, analysis.truth(), type);
    analysis.measure(metrics, session.task);
    const Truth& truth = analysis.truth();

    Report report;
    addClasses(report, analysis, metrics);
    if (!arguments.has("--by-class"))
        report.text.clear();
    QJsonObject values;
    QList<QStringList> rows;
    for (const Metric* metric : metrics) {
        values[metric->name] = analysis.evaluation().value(*metric);
        rows << QStringList{metric->name, figure(analysis.evaluation().value(*metric))};
        if (metric->is(Metric::UnknownIsAbsent) && truth.hasUnknownCells())
            tell(QString("note: %1 takes unknown labels as absent.").arg(metric->name));
    }
    report.json["metrics"] = values;
    report.json["rows"] = truth.rowCount();
    report.json["recordings"] = truth.scoredRecordingCount();
    report.json["partial"] = truth.isPartial();
    report.json["threshold"] = analysis.threshold();
    report.text += !type.isSound()
                       ? counted(truth.rowCount(), "row") + " scored\n"
                       : QString("%1 of %2 scored, at threshold %3\n")
                             .arg(counted(truth.rowCount(), "row"), counted(truth.scoredRecordingCount(), "recording"))
                             .arg(analysis.threshold());
    report.text += tableText(rows);
    if (split)
        addSplitMetrics(report, arguments, session, analysis, metrics, *split);
    else if (arguments.has("--by"))
        addColumnSplit(report, arguments, session, analysis, metrics);
    return report;
}

} // namespace

Command scoreCommand()
{
    return {{"score", "Measures the scores against the labels, after the recipe.",
             inputOptions() << metricOption(Option::Repeated, "May be repeated. Default: all.")
                            << Option{"--by-class", Option::Flag, {}, "Also prints a line for each class."}
                            << Option{"--by", Option::One, "PARTS",
                                      "Also splits the metrics by site, date, week, month or hour; or by several, as "
                                      "in site,month. In the other tasks, by the column of that name."}
                            << Option{"--by-csv", Option::One, "FILE", "Writes that split as a table."}},
            runScore};
}

} // namespace calltune::cli

#include "app/cli/command.h"
#include "app/cli/fit_report.h"
#include "app/cli/session.h"
#include "app/cli/terminal.h"
#include "core/base/atomic_file.h"
#include "core/base/text.h"
#include "core/fit/fit_tables.h"
#include "core/recipe/task_type.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

/// An option that only methods with a trait read.
struct MethodOption {
    Option option;
    FitMethod::Trait trait;
    bool isRequired = false;
};

QList<MethodOption> methodOptions()
{
    using enum FitMethod::Trait;
    return {
        {metricOption(Option::One, "What to improve. Default: the one that suits the method and the data."),
         CrossValidates},
        {{"--for-new-sites",
          Option::Flag,
          {},
          "Fits for sites that the labels do not cover, and judges by that figure."},
         CrossValidates},
        {{"--folds-csv", Option::One, "FILE", "Also writes each recording's fold."}, CrossValidates},
        {{"--lock", Option::Repeated, "CLASS", "Keeps this class's factor."}, SetsFactors},
        {{"--class", Option::Repeated, "CLASS", "Fits only these classes."}, SetsFactors},
        {{"--by-class", Option::Flag, {}, "Gives each class its own blend weights."}, NeedsSeveralRuns},
        {{"--prevalence", Option::One, "FILE", "A table of class,prevalence."}, NeedsPrevalences, true},
        {{"--probe-scores", Option::One, "FILE", "A table of class,score for the submissions of the probes command."},
         NeedsProbeScores,
         true},
        {{"--train-odds", Option::One, "X", "The odds of presence in training. Default: 1."}, UsesTrainOdds},
        {{"--normalize", Option::Flag, {}, "Without labels: puts a normalize step before the factors."},
         NeedsEveryScore},
        {{"--precision", Option::One, "X", "The wanted chance that a detection is right. Default: 0.9."},
         UsesPrecision},
        {{"--thresholds-csv", Option::One, "FILE", "Also writes each class's threshold, with its interval."},
         UsesPrecision}};
}

/// All of the request that needs no inputs, so that bad usage shows before they load.
FitRequest fitRequestFrom(const Arguments& arguments)
{
    FitRequest request;
    if (arguments.has("--method"))
        request.method = fitMethodNamed(arguments.text("--method"));
    for (const auto& [option, trait, isRequired] : methodOptions()) {
        if (isRequired && request.method->is(trait) && !arguments.has(option.name) && !arguments.has("--project"))
            throw UsageError(QString("--method %1 needs %2.").arg(request.method->name, option.name));
        if (arguments.has(option.name) && !request.method->is(trait))
            tell(QString("note: --method %1 does not use %2.").arg(request.method->name, option.name));
    }
    request.metric = metricNamed(arguments.text("--metric"));
    request.trainOdds = arguments.number("--train-odds", 1e-9, 1e9).value_or(request.trainOdds);
    request.precision = arguments.number("--precision", 0.001, 0.9999).value_or(request.precision);
    request.normalize = arguments.has("--normalize");
    request.byClass = arguments.has("--by-class");
    request.forNewSites = arguments.has("--for-new-sites");
    request.seed = seedOf(arguments);
    request.sites = recordingFilterFrom(arguments).rule;
    return request;
}

QSet<QString> lockedClasses(const Arguments& arguments, const Session& session, const ScoreTable& table)
{
    QSet<QString> locked = session.work.locked;
    if (arguments.has("--class"))
        locked = QSet(table.classes.begin(), table.classes.end());
    for (const QString& name : arguments.all("--class"))
        locked.remove(table.classes[session.classNamed(name, table)]);
    for (const QString& name : arguments.all("--lock"))
        locked.insert(table.classes[session.classNamed(name, table)]);
    return locked;
}

ClassValues classValuesFrom(const QString& path, ValueKind kind, const Workspace& workspace)
{
    const ClassValueTable table = readClassValues(path, kind, workspace.classes);
    if (!table.unknown.isEmpty())
        tell(QString("note: %1 names %2 that the scores lack: %3.")
                 .arg(path, counted(table.unknown.size(), "class", "classes"), someOf(table.unknown)));
    return table.values;
}

void addFigures(Report& report, const FitResult& result, const TaskType& type)
{
    if (result.metric == nullptr)
        return;
    report.json["metric"] = result.metric->name;
    report.json["classes_without_positive"] = QJsonArray::fromStringList(result.classesWithoutPositive);
    QList<QStringList> rows{QStringList{result.metric->name} + differenceHeader()};
    using Figure = std::tuple<const char*, QString, std::optional<Difference>>;
    for (const auto& [key, title, difference] : {Figure("fitted", "the same rows", result.fitted),
                                                 Figure("held_out", QString("new %1s").arg(type.unit), result.heldOut),
                                                 Figure("new_sites", "new sites", result.newSites)}) {
        if (difference) {
            report.json[key] = differenceJson(*difference);
            rows << QStringList{title} + differenceCells(*difference);
        }
    }
    if (rows.size() > 1)
        report.text += '\n' + tableText(rows);
    QStringList sites = result.sites.values();
    sites.removeDuplicates();
    report.json["sites"] = QJsonArray::fromStringList(sites);
    if (!sites.isEmpty())
        report.text += QString("%1: %2\n").arg(counted(sites.size(), "site"), someOf(sites, 6));
    if (!result.classesWithoutPositive.isEmpty())
        report.text += QString("%1 with no positive: %2\n")
                           .arg(counted(result.classesWithoutPositive.size(), "class", "classes"),
                                someOf(result.classesWithoutPositive));
}

void addPrevalences(Report& report, const FitResult& result)
{
    if (result.prevalences.isEmpty())
        return;
    QJsonObject json;
    QList<QStringList> rows{{"class", "prevalence", "factor"}};
    for (auto entry = result.prevalences.begin(); entry != result.prevalences.end(); ++entry) {
        json[entry.key()] = *entry;
        rows << QStringList{entry.key(), figure(*entry), figure(result.recipe.factor(entry.key()))};
    }
    report.json["prevalence"] = json;
    report.text += '\n' + tableText(rows);
}

void addThresholds(Report& report, const FitResult& result)
{
    QJsonObject thresholds;
    QJsonObject verdicts;
    QList<QStringList> rows{{"class", "right", "wrong", "threshold", "low", "high"}};
    for (auto entry = result.thresholds.begin(); entry != result.thresholds.end(); ++entry) {
        const double threshold = entry->threshold.value_or(std::nan(""));
        thresholds[entry.key()] = threshold;
        verdicts[entry.key()] = QJsonObject{{"right", entry->rightCount},
                                            {"wrong", entry->wrongCount},
                                            {"low", entry->interval.low},
                                            {"high", entry->interval.high},
                                            {"advice", entry->advice}};
        rows << QStringList{entry.key(),       QString::number(entry->rightCount), QString::number(entry->wrongCount),
                            figure(threshold), figure(entry->interval.low),        figure(entry->interval.high)};
    }
    report.json["thresholds"] = thresholds;
    report.json["verdicts"] = verdicts;
    report.text += '\n' + tableText(rows);
}

Report runFit(const Arguments& arguments)
{
    FitRequest request = fitRequestFrom(arguments);
    const FitMethod& method = *request.method;
    const Session session(arguments, method.is(FitMethod::NeedsLabels) ? QStringList{"--scores", "--labels or --absent"}
                                                                       : QStringList{"--scores or --target-scores"});
    const Workspace& workspace = session.workspace;
    const QStringList inputs = workspace.inputFiles() << session.otherInputs << arguments.all("--prevalence")
                                                      << arguments.all("--probe-scores");
    for (const char* output : {"-o", "--factors-csv", "--folds-csv", "--thresholds-csv"}) {
        if (arguments.has(output))
            requireNotAnInput(arguments.text(output), inputs);
    }

    const auto run = arguments.wholeNumber("--run", 1, int(workspace.runs(method.setIn(workspace)).size()));
    request.run = run ? *run - 1 : session.run;
    const std::vector<ScoreTable> runs = workspace.tables(method.setIn(workspace), request.run);
    ScoreTable names;
    for (const ScoreTable& run : runs)
        names.classes << run.classes;
    names.classes.removeDuplicates();
    request.locked = lockedClasses(arguments, session, names);
    request.prevalences = session.work.prevalences;
    request.probeScores = session.work.probeScores;
    if (!arguments.has("--train-odds"))
        request.trainOdds = session.work.trainOdds;
    if (method.is(FitMethod::NeedsPrevalences) && arguments.has("--prevalence"))
        request.prevalences = classValuesFrom(arguments.text("--prevalence"), ValueKind::Prevalence, workspace);
    if (method.is(FitMethod::NeedsProbeScores) && arguments.has("--probe-scores"))
        request.probeScores = classValuesFrom(arguments.text("--probe-scores"), ValueKind::ProbeScore, workspace);

    const FitResult result = fit(workspace, session.recipe, request, session.task);
    for (const QString& note : result.notes)
        tell("note: " + note);
    result.recipe.save(arguments.text("-o"), inputs);
    if (arguments.has("--factors-csv")) {
        const Pipeline pipeline(runs, runs.size() > 1 ? result.recipe : result.recipe.withoutBlend(), session.task);
        writeFactorTable(arguments.text("--factors-csv"), pipeline.base(), result.recipe.threshold, inputs);
    }
    if (arguments.has("--folds-csv") && method.is(FitMethod::CrossValidates))
        writeFoldTable(arguments.text("--folds-csv"), result, inputs);
    if (arguments.has("--thresholds-csv") && method.is(FitMethod::UsesPrecision))
        writeThresholdTable(arguments.text("--thresholds-csv"), result, inputs);

    QJsonObject factors = result.recipe.factors();
    for (const QString& name : std::as_const(names.classes))
        factors[name] = factors.value(name).toDouble(1);
    Report report{{{"method", method.name},
                   {"changed", result.changed},
                   {"summary", result.summary},
                   {"output", arguments.text("-o")},
                   {"factors", factors},
                   {"threshold", result.recipe.threshold}},
                  result.summary + '\n'};
    addFigures(report, result, workspace.task());
    addPrevalences(report, result);
    if (method.is(FitMethod::UsesPrecision))
        addThresholds(report, result);
    return report;
}

} // namespace

Command fitCommand()
{
    Option method{"--method", Option::One, "", "Default: tune."};
    for (const FitMethod* each : ofAnyTask(&TaskType::fits)) {
        method.choices << each->name;
        method.help += QString("\n%1: %2").arg(each->name, each->description);
    }
    QList<Option> options = inputOptions() << method
                                           << Option{"-o,--output", Option::Required, "RECIPE",
                                                     "Gets --recipe with the fitted step in it."};
    for (const MethodOption& each : methodOptions())
        options << each.option;
    return {
        {"fit", "Fits factors or other settings, and writes the recipe.",
         options << Option{"--run", Option::One, "N", "Fits on this run alone, counting from 1. Default: the blend."}
                 << Option{"--factors-csv", Option::One, "FILE", "Also writes each class's factor."} << seedOption()},
        runFit};
}

} // namespace calltune::cli

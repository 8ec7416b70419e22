#include "app/cli/command.h"
#include "app/cli/fit_report.h"
#include "app/cli/session.h"
#include "app/cli/terminal.h"
#include "core/fit/comparison.h"
#include "core/project/recipe_pairing.h"

#include <QFileInfo>
#include <QJsonArray>

namespace calltune::cli {
namespace {

struct Contender {
    QString name;
    Analysis analysis;
};

/// Recipes if --against names some; otherwise the runs; otherwise, for one run, its raw scores and the recipe.
std::vector<Contender> contendersFrom(const Arguments& arguments, const Session& session)
{
    const Workspace& workspace = session.workspace;
    std::vector<Contender> all;
    const auto add = [&](const QString& name, const Recipe& recipe, std::optional<int> run = {}) {
        all.push_back({name, Analysis(workspace.tables(Set::Tuning, run), workspace.labels, recipe, session.task)});
        all.back().analysis.requireLabelled(workspace.labels);
    };
    const QString recipeName = QFileInfo(session.otherInputs.value(0, "raw")).fileName();
    const std::vector<Run>& runs = workspace.runs(Set::Tuning);
    if (arguments.has("--against")) {
        add(recipeName, session.recipe);
        for (const QString& path : arguments.all("--against")) {
            QStringList notes;
            add(QFileInfo(path).fileName(), pairRecipe(Recipe::load(path), workspace, notes));
            for (const QString& note : std::as_const(notes))
                tell("note: " + note);
        }
    } else if (runs.size() > 1) {
        for (int run = 0; run < std::ssize(runs); ++run)
            add(runs[run].name, session.recipe.withoutBlend(), run);
    } else {
        add("raw", session.recipe.raw());
        add(recipeName, session.recipe);
    }
    return all;
}

QString winnersAndLosers(const std::vector<ClassChange>& classes)
{
    constexpr std::size_t shown = 5;
    QList<QStringList> rows{{"class", "before", "after", "share of the gain"}};
    for (std::size_t index = 0; index < classes.size(); ++index) {
        const ClassChange& change = classes[index];
        if (change.contribution > 0 ? index < shown : index + shown >= classes.size())
            rows << QStringList{change.name, figure(change.before), figure(change.after), figure(change.contribution)};
    }
    return tableText(rows);
}

Report runCompare(const Arguments& arguments)
{
    if (arguments.groups("--scores").size() == 1 && !arguments.has("--recipe") && !arguments.has("--against"))
        throw UsageError("There is one thing to compare. Add another --scores, a --recipe, or --against.");
    const std::vector<double> minutes = arguments.numbers("--minutes", 0, 1e9);
    const double rate = arguments.number("--rate", 0, 1e9).value_or(0);
    const quint64 seed = seedOf(arguments);
    const Session session(arguments, {"--scores", "--labels or --absent"});
    const std::vector<Contender> contenders = contendersFrom(arguments, session);
    if (!minutes.empty() && minutes.size() != contenders.size())
        throw UsageError(QString("--minutes needs %1 numbers, one for each of those compared.").arg(contenders.size()));
    const Contender& first = contenders.front();
    const Metric& metric = arguments.has("--metric") ? *metricNamed(arguments.text("--metric"))
                                                     : headlineMetric(first.analysis.table(), first.analysis.truth());

    QJsonArray list;
    QList<QStringList> rows{QStringList{QString("%1 against %2").arg(metric.name, first.name)} + differenceHeader()
                            << "correlation"};
    QString details;
    std::vector<TimedScore> timed(contenders.size());
    for (std::size_t index = 1; index < contenders.size(); ++index) {
        const auto& [name, analysis] = contenders[index];
        const Comparison comparison = compare(first.analysis, analysis, metric, seed, session.task);
        const double likeness = correlation(first.analysis.table(), analysis.table(), session.task);
        timed[0].score = comparison.difference.before;
        timed[index].score = comparison.difference.after;

        QJsonArray classes;
        for (const ClassChange& change : comparison.classes)
            classes << QJsonObject{{"class", change.name},
                                   {"before", change.before},
                                   {"after", change.after},
                                   {"contribution", change.contribution}};
        QJsonObject json = differenceJson(comparison.difference);
        json["name"] = name;
        json["correlation"] = likeness;
        json["classes"] = classes;
        list << json;
        rows << (QStringList{name} + differenceCells(comparison.difference) << figure(likeness));
        if (!comparison.classes.empty())
            details += QString("\nWon and lost most in %1:\n").arg(name) + winnersAndLosers(comparison.classes);
    }
    Report report{{{"metric", metric.name}, {"baseline", first.name}, {"comparisons", list}},
                  tableText(rows) + details};

    if (!minutes.empty()) {
        for (std::size_t index = 0; index < timed.size(); ++index)
            timed[index].minutes = minutes[index];
        const TradeOffs tradeOffs = bestTradeOffs(timed, metric, rate);
        QStringList frontier;
        for (const int index : tradeOffs.frontier)
            frontier << contenders[index].name;
        const QString best = tradeOffs.best < 0 ? QString() : contenders[tradeOffs.best].name;
        report.json["frontier"] = QJsonArray::fromStringList(frontier);
        report.json["best"] = best;
        report.text += QString("\nBest for their time: %1\nBest at %2 a minute: %3\n")
                           .arg(frontier.join(", "), QString::number(rate), best);
    }
    return report;
}

} // namespace

Command compareCommand()
{
    return {{"compare", "Compares runs, or recipes, with the first, by a paired bootstrap over recordings.",
             inputOptions() << metricOption(Option::One, "Default: the headline metric.")
                            << Option{"--against", Option::Repeated, "RECIPE",
                                      "Compares this recipe with --recipe, on the blend of all runs."}
                            << Option{"--minutes", Option::One, "10,35",
                                      "The inference time of each, to find the best trade-offs."}
                            << Option{"--rate", Option::One, "X",
                                      "What a minute is worth in the metric, such as 0.0004. Default: 0."}
                            << seedOption()},
            runCompare};
}

} // namespace calltune::cli

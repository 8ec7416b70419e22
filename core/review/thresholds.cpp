#include "core/review/thresholds.h"

#include "core/fit/recipe_edits.h"
#include "core/recipe/step_types.h"
#include "core/review/verdicts.h"

#include <QSet>

namespace calltune {

QHash<QString, std::vector<Verdict>> weightedVerdicts(const Annotations& verdicts, const ScoreTable& table)
{
    QHash<QString, std::vector<Verdict>> byClass;
    const VerdictScores scores(table);
    for (auto entry = verdicts.cbegin(); entry != verdicts.cend(); ++entry) {
        for (const Annotation& verdict : *entry) {
            if (const double score = scores.of(entry.key(), verdict); countsInEstimates(verdict) && !std::isnan(score))
                byClass[verdict.className].push_back(
                    {score, verdict.presence == Presence::Present, 1 / verdict.chance});
        }
    }
    return byClass;
}

QString adviceOnLastVerdict(const ClassThreshold& found)
{
    return QString("%1 right and %2 wrong give no threshold%3, and none is left to review. Export the confirmed ones.")
        .arg(found.rightCount)
        .arg(found.wrongCount)
        .arg(found.curve ? " for this precision" : "");
}

ClassThreshold thresholdIn(const ScoreTable& table, int classIndex, std::span<const Verdict> verdicts, double precision)
{
    const Calibration plain = table.columns[classIndex].calibration.withFactor(1);
    ClassThreshold found =
        thresholdForPrecision(verdicts, precision, table.sparse ? plain.probability(table.floor) : 0);
    if (!found.threshold && !verdicts.empty() && std::ssize(verdicts) >= table.columns[classIndex].data->size())
        found.advice = adviceOnLastVerdict(found);
    return found;
}

QStringList classesWithoutThreshold(const Recipe& recipe, const ScoreTable& table)
{
    const QJsonObject factors = recipe.factors();
    QStringList classes;
    for (int index = 0; index < table.classCount() && recipe.fromVerdicts; ++index) {
        const QString& name = table.classes[index];
        if (!factors.contains(name) && !isNoCall(name) && table.columns[index].data->size() > 0)
            classes << name;
    }
    return classes;
}

ScoreTable withoutClasses(const ScoreTable& table, const QStringList& classes)
{
    const QSet unwanted(classes.begin(), classes.end());
    ScoreTable rest = table;
    rest.classes.clear();
    rest.columns.clear();
    for (int index = 0; index < table.classCount(); ++index) {
        if (!unwanted.contains(table.classes[index])) {
            rest.classes << table.classes[index];
            rest.columns.push_back(table.columns[index]);
        }
    }
    return rest;
}

Recipe withThresholds(Recipe recipe, const Pipeline& pipeline, const ClassValues& thresholds)
{
    const ScoreTable& table = pipeline.output();
    ClassValues factors;
    for (int index = 0; index < table.classCount(); ++index) {
        const QString& name = table.classes[index];
        if (!thresholds.contains(name))
            continue;
        const Calibration plain = table.columns[index].calibration.withFactor(1);
        const double factor = plain.factorForCut(plain.cut(thresholds[name]), recipe.threshold);
        // A recipe drops a factor of 1, and the class would seem to have no threshold.
        factors.insert(name, factor == 1 ? std::nextafter(1.0, 2.0) : factor);
    }
    if (!pipeline.endsWithSliders() && !factors.isEmpty())
        recipe.steps << Step{&oddsStep};
    recipe.fromVerdicts = true;
    return withFactors(recipe, factors);
}

} // namespace calltune

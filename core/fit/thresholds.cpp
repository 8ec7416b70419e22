#include "core/fit/thresholds.h"

#include "core/fit/recipe_edits.h"
#include "core/recipe/step_types.h"
#include "core/workspace/verdicts.h"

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

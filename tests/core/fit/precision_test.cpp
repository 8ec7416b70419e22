#include "core/fit/fit.h"
#include "core/recipe/step_types.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

class PrecisionTest : public QObject
{
    Q_OBJECT

    /// The chance of being right has the logit 2z + 1.
    static std::vector<Verdict> listen(int count, quint64 seed)
    {
        demo::Random random(seed);
        std::vector<Verdict> verdicts(count);
        for (Verdict& verdict : verdicts) {
            verdict.score = random.between(0.05, 0.95);
            verdict.isRight = random.chance(probabilityOf(2 * logitOf(verdict.score) + 1));
        }
        return verdicts;
    }

    static double trueThreshold() { return probabilityOf((logitOf(0.9) - 1) / 2); }

private slots:
    void intervalsCoverTheTrueThreshold()
    {
        int covered = 0;
        for (quint64 seed = 0; seed < 200; ++seed) {
            const ClassThreshold found = thresholdForPrecision(listen(150, seed), 0.9);
            covered += int(found.interval.low < trueThreshold() && trueThreshold() < found.interval.high);
            COMPARE_WITHIN(found.curve->chanceAt(*found.threshold), 0.9, 1e-9);
            COMPARE_WITHIN(found.curve->chanceIntervalAt(found.interval.low).high, 0.9, 1e-9);
        }
        COMPARE_WITHIN(covered, 190, 8);
    }

    void saysWhenTheVerdictsAboveBelieTheCurve()
    {
        std::vector<Verdict> verdicts = listen(400, 1);
        QCOMPARE(thresholdForPrecision(verdicts, 0.9).advice, QString());
        std::erase_if(verdicts, [](const Verdict& verdict) { return verdict.score > 0.5; });
        verdicts.insert(verdicts.end(), 2, {0.85, false});
        CALLTUNE_CONTAINS(thresholdForPrecision(verdicts, 0.9).advice,
                          "Of the 2 reviewed that reach the threshold, only 0");
    }

    void aWeightCountsLikeRepeats()
    {
        std::vector<Verdict> weighted = listen(400, 1);
        std::vector<Verdict> repeated = weighted;
        for (Verdict& verdict : weighted) {
            if (!verdict.isRight) {
                repeated.insert(repeated.end(), 2, verdict);
                verdict.weight = 3;
            }
        }
        COMPARE_WITHIN(PrecisionCurve::fit(weighted)->scoreFor(0.9), PrecisionCurve::fit(repeated)->scoreFor(0.9),
                       1e-3);
    }

    void verdictsThatOneScorePartsGiveAThresholdInTheGap()
    {
        std::vector<Verdict> verdicts;
        for (const double score : {0.0, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 1.0})
            verdicts.push_back({score, score > 0.5});
        COMPARE_WITHIN(*thresholdForPrecision(verdicts, 0.9).threshold, 0.55, 0.05);

        for (Verdict& verdict : verdicts)
            verdict.isRight = !verdict.isRight;
        QVERIFY(!thresholdForPrecision(verdicts, 0.9).threshold);
    }

    void fewVerdictsSayWhatToReview()
    {
        const ClassThreshold found = thresholdForPrecision(std::vector(6, Verdict{0.8, true}), 0.9);
        QVERIFY(!found.threshold && !found.curve);
        QVERIFY(found.advice.contains("lower scores"));
        QVERIFY(thresholdForPrecision(std::vector(6, Verdict{0.2, false}), 0.9).advice.contains("higher scores"));
    }

    void theFloorHolds() { QCOMPARE(*thresholdForPrecision(listen(300, 1), 0.2, 0.3).threshold, 0.3); }

    void factorsBecomeTheThresholds()
    {
        const SyntheticSurvey survey{.recordingCount = 300, .shiftSpread = 1, .floor = 0.05};
        const Workspace workspace = survey.make();
        const FitResult result =
            fit(workspace, {}, {.method = fitMethodNamed("precision"), .locked = {"c0"}, .precision = 0.8});
        QCOMPARE(result.recipe.factor("c0"), 1);
        const ScoreTable table = tuningAnalysis(workspace, result.recipe).table();
        for (int index = 1; index < survey.classCount; ++index) {
            const double threshold = *result.thresholds[survey.className(index)].threshold;
            COMPARE_WITHIN(table.columns[index].calibration.cut(0.5), threshold, 1e-12);
            COMPARE_WITHIN(logitOf(threshold), logitOf(0.8) - survey.logFactor(index), 0.4);
        }
    }

    void laterStepsGetSlidersAfterThem()
    {
        const Recipe recipe{.steps = {makeStep("odds"), makeStep("smooth")}};
        const FitResult result = fit(SyntheticSurvey{.persistence = 0.9}.make(), recipe, {fitMethodNamed("precision")});
        QCOMPARE(result.recipe.steps.mid(0, 2), recipe.steps);
        QCOMPARE(result.recipe.sliderStep(), 2);
    }
};

CALLTUNE_TEST(PrecisionTest)
#include "precision_test.moc"

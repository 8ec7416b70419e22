#include "core/fit/fit.h"
#include "core/fit/priors.h"
#include "core/fit/probes.h"
#include "core/fit/recipe_edits.h"
#include "core/project/load_workspace.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

class PriorsTest : public QObject
{
    Q_OBJECT

    static double plainMean(const ScoreTable& table, int index)
    {
        double sum = 0;
        for (int row = 0; row < table.rows->count(); ++row)
            sum += table.columns[index].probabilityAt(row);
        return sum / table.rows->count();
    }

private slots:
    void rulesFollowTheirFormulas()
    {
        QCOMPARE(priorFactor(PriorRule::Prior, 0.2, 0.6, 2), 0.125);
        QCOMPARE(priorFactor(PriorRule::Odds, 0.2, 0.6), 0.25 / 1.5);
        QCOMPARE(priorFactor(PriorRule::Ratio, 0.2, 0.5), 0.4);
        for (const PriorRule rule : {PriorRule::Prior, PriorRule::Odds, PriorRule::Ratio}) {
            for (const int ends : {0, 1, 2, 3})
                QVERIFY(std::isnormal(priorFactor(rule, ends & 1, ends >> 1)));
        }
    }

    void meansIgnoreTheFactors()
    {
        for (const Scale scale : {Scale::Probability, Scale::Logit}) {
            const Workspace workspace = SyntheticSurvey{.scale = scale}.make();
            const std::vector<double> means =
                columnMeans(tuningAnalysis(workspace, withFactors({}, {{"c3", 9}})).pipeline().base());
            COMPARE_WITHIN(means[3], plainMean(workspace.tables(Set::Tuning)[0], 3), 1e-12);
        }
    }

    void matchingWorksOnTheTargetSet()
    {
        Workspace workspace = SyntheticSurvey().make();
        workspace.sets[1] = SyntheticSurvey{.shiftSpread = 3, .seed = 2}.make().sets[0];
        const FitResult result = fit(workspace, withFactors({}, {{"c0", 5}, {"c1", 3}, {"c2", 4}}),
                                     {.method = fitMethodNamed("prior-match"),
                                      .locked = {"c1"},
                                      .prevalences = {{"c0", 0.07}, {"c1", 0.5}},
                                      .normalize = true});
        QVERIFY(result.recipe.steps[0].is("normalize"));
        COMPARE_WITHIN(plainMean(Pipeline(workspace.tables(Set::Target), result.recipe).output(), 0), 0.07, 1e-8);
        QCOMPARE(result.recipe.factor("c1"), 3);
        QCOMPARE(result.recipe.factor("c2"), 4);
        QVERIFY(result.notes.join(' ').contains("c2"));
    }

    void aColumnThatNoFactorMovesKeepsOne() { QCOMPARE(matchingFactor({share({{0, 0, 1}}), Calibration()}, 0.1), 1); }

    void detectionListsAreRefused()
    {
        const Workspace workspace = SyntheticSurvey{.floor = 0.1}.make();
        for (const FitMethod* method : fitMethods()) {
            if (!method->is(FitMethod::NeedsLabels))
                QVERIFY2(errorOf([&] { fit(workspace, {}, {method}); }).contains("floor"), method->name);
        }
    }

    void estimatesUndoBalancedTraining()
    {
        const SyntheticSurvey survey{.recordingCount = 200, .separation = 3.5};
        ClassValues balancing;
        for (int index = 0; index < survey.classCount; ++index)
            balancing.insert(survey.className(index), std::exp(-logitOf(survey.prevalence(index))));
        ScoreTable table = tuningAnalysis(survey.make(), withFactors({}, balancing)).table();
        for (ScoreColumn& column : table.columns)
            column = {column.calibrated(), Calibration()};
        const std::vector<double> estimates = estimatePrevalences(table);
        for (int index = 0; index < survey.classCount; ++index) {
            COMPARE_WITHIN(logitOf(estimates[index]), logitOf(survey.prevalence(index)), 0.35);
            QVERIFY(std::abs(estimates[index] - survey.prevalence(index)) <
                    std::abs(plainMean(table, index) - survey.prevalence(index)));
        }
    }

    void probeScoresEqualASimulation()
    {
        const SyntheticSurvey survey{.recordingCount = 2000, .classCount = 6};
        Workspace workspace = survey.make();
        ScoreTable& table = workspace.sets[0][0].table;
        demo::Random random(5);
        std::vector<double> prevalences;
        for (int index = 0; index < survey.classCount; ++index) {
            Column column{std::vector<double>(table.rows->count())};
            std::ranges::generate(column.values, [&] { return index == 1 ? 1 : random.between(0, 0.9); });
            table.columns[index].data = share(column);
            prevalences.push_back(survey.prevalence(index));
        }
        COMPARE_WITHIN(expectedProbeScores(prevalences)[1], metricOn(workspace, {}, lwlrapMetric), 0.005);
    }

    void probeScoresGiveThePrevalencesBack()
    {
        const std::vector prevalences{0.9, 0.0, 0.3, 0.05, 1.0, 0.12, 0.01, 0.45};
        const std::vector<double> found = prevalencesFromProbes(expectedProbeScores(prevalences));
        for (std::size_t index = 0; index < found.size(); ++index)
            COMPARE_WITHIN(found[index], prevalences[index], 1e-4);
    }

    void probesAreWrittenAndReadBack()
    {
        const Scratch scratch;
        const auto load = [](const QString& path) { return loadWorkspace({{{Input::Kind::Scores, {path}}}}); };
        const Workspace workspace =
            load(scratch.write("scores.csv", "recording_id,a/b,wren,owl\nx,3,-1,2\ny,-4,0.5,1\n"));
        const QStringList files = writeProbes(workspace, {scratch.path("probes")});
        QCOMPARE(files.size(), 3);
        for (int probe = 0; probe < 3; ++probe) {
            const ScoreTable table = load(files[probe]).tables(Set::Tuning)[0];
            QCOMPARE(table.classes, (QStringList{"a/b", "wren", "owl"}));
            for (int index = 0; index < 3; ++index)
                QCOMPARE(std::ranges::count(table.columns[index].data->values, 1), index == probe ? 2 : 0);
        }

        const QByteArray filled = scratch.read("probes/probe_scores.csv").replace(".csv,\n", ".csv,0.7\n");
        const QString form = scratch.write("probes/probe_scores.csv", filled);
        writeProbes(workspace, {scratch.path("probes")});
        FitRequest request{.method = fitMethodNamed("probe"),
                           .probeScores = readClassValues(form, ValueKind::ProbeScore, workspace.classes).values};
        COMPARE_WITHIN(expectedProbeScores(fit(workspace, {}, request).prevalences.values())[0], 0.7, 1e-4);
        request.probeScores.remove("owl");
        QVERIFY(errorOf([&] { fit(workspace, {}, request); }).contains("owl"));
    }
};

CALLTUNE_TEST(PriorsTest)
#include "priors_test.moc"

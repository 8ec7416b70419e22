#include "core/fit/cross_validation.h"
#include "core/fit/likelihood.h"
#include "core/fit/recipe_edits.h"
#include "core/fit/weighted_metric.h"
#include "core/recipe/step_types.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

class TuningTest : public QObject
{
    Q_OBJECT

    static FitRequest by(const char* method, const Metric* metric = nullptr)
    {
        return {fitMethodNamed(method), metric};
    }

    static Workspace twoModels(SyntheticSurvey survey, double secondSeparation)
    {
        Workspace workspace = survey.make();
        survey.separation = secondSeparation;
        survey.modelSeed = 1;
        workspace.sets[0].push_back(survey.make().sets[0][0]);
        workspace.sets[0][1].table.rows = workspace.sets[0][0].table.rows;
        return workspace;
    }

private slots:
    void findsTheKnownFactors()
    {
        for (const Scale scale : {Scale::Probability, Scale::Logit}) {
            const SyntheticSurvey survey{.recordingCount = 200, .shiftSpread = 3, .scale = scale};
            for (const Metric* metric : {&lwlrapMetric, &logLossMetric, &brierMetric}) {
                const FitResult result = fit(survey.make(), {}, by("tune", metric));
                for (int index = 0; index < survey.classCount; ++index)
                    COMPARE_WITHIN(std::log(result.recipe.factor(survey.className(index))), survey.logFactor(index),
                                   0.35);
            }
        }
    }

    void gainsOnUnseenRecordings_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("floor");
        for (const Metric* metric : allMetrics()) {
            if (!metric->is(Metric::OrderOnly))
                QTest::newRow(metric->name) << metric->name << 0.0;
        }
        for (const char* name : {"micro-f1", "macro-f1", "row-f1", "lwlrap"})
            QTest::addRow("%s on detections", name) << name << 0.02;
    }

    void gainsOnUnseenRecordings()
    {
        QFETCH(QString, name);
        QFETCH(double, floor);
        const Metric& metric = *metricNamed(name);
        const SyntheticSurvey survey{.shiftSpread = 3, .floor = floor};
        const Workspace workspace = survey.make();
        const FitResult result = fit(workspace, {}, by("tune", &metric));
        QVERIFY2(result.changed, qPrintable(result.summary));
        COMPARE_WITHIN(result.fitted->after, metricOn(workspace, result.recipe, metric), 1e-12);

        ClassValues known;
        for (int index = 0; index < survey.classCount; ++index)
            known.insert(survey.className(index), std::exp(survey.logFactor(index)));
        const Workspace unseen = survey.makeUnseen();
        const double value = metricOn(unseen, result.recipe, metric);
        QVERIFY(metric.gain(metricOn(unseen, withFactors({}, known), metric), value) > -0.01);
        COMPARE_WITHIN(result.heldOut->after, value, 0.03);
    }

    void leavesACalibratedModelAlone()
    {
        for (quint64 seed = 1; seed <= 10; ++seed) {
            const FitResult result = fit(SyntheticSurvey{.recordingCount = 20, .seed = seed}.make(), {}, {});
            QVERIFY2(!result.changed, qPrintable(result.summary));
            QCOMPARE(result.recipe, Recipe());
            QVERIFY(result.heldOut && result.summary.startsWith("Nothing was changed"));
        }
    }

    void heldOutEqualsFittingEachFoldByHand()
    {
        const Workspace workspace = SyntheticSurvey{.shiftSpread = 3, .floor = 0.02}.make();
        const FitRequest request;
        const Task task;
        const FitJob job{workspace, request, task, {}, workspace.tables(Set::Tuning)};
        // Any rule that depends on which recordings it is given will do.
        const auto recipeFor = [](qint64 presentCount) {
            return withFactors({.threshold = 0.3 + double(presentCount % 7) / 20},
                               {{"c0", double(presentCount) / 900}});
        };
        const auto presentIn = [](const Analysis& analysis) {
            return std::ssize(analysis.truth().classes()[0].present);
        };
        for (const Metric* metric : {&lwlrapMetric, &microF1Metric, &logLossMetric}) {
            const FitResult result =
                crossValidate(job, job.labelledAnalysis(), *metric, "it", [&](const Training& training) {
                    return recipeFor(presentIn(training.analysis(1'000'000)));
                });
            Tally sum;
            for (int fold = 0; fold < 5; ++fold) {
                Workspace rest = workspace;
                Workspace held = workspace;
                for (const QString& name : workspace.recordings)
                    (result.folds[name] == fold ? rest : held).labels.recordings.remove(name);
                Analysis analysis = tuningAnalysis(held, recipeFor(presentIn(tuningAnalysis(rest))));
                analysis.measure({metric});
                for (const Tally tally : analysis.evaluation().classTallies(*metric))
                    sum += tally;
            }
            COMPARE_WITHIN(result.heldOut->after, sum.value(), 1e-9);
        }
    }

    void binnedLikelihoodEqualsPlainRegression()
    {
        const Analysis analysis =
            tuningAnalysis(SyntheticSurvey{.classCount = 2, .shiftSpread = 1, .slope = 0.5}.make());
        std::vector sites(60, 0);
        std::fill(sites.begin() + 40, sites.end(), -1);
        const ScoreHistogram bins =
            BinnedScores(scoredOf(analysis.table(), analysis.sharedTruth(), 0.5)).histograms(sites)[0];
        const LogisticLine line = likeliestLines({bins}, {.commonSlope = 100, .classShift = 1}).byClass[0];

        LogisticLine plain;
        for (int step = 0; step < 3000; ++step) {
            LogisticLine gradient{0, 0};
            for (int row = 0; row < 800; ++row) {
                const double logit = logitOf(analysis.table().columns[0].scoreAt(row));
                const double error = double(analysis.truth().presenceAt(row, 0) == Presence::Present) -
                                     probabilityOf(plain.slope * logit + plain.shift);
                gradient = {gradient.slope + error * logit, gradient.shift + error};
            }
            plain = {plain.slope + gradient.slope / 3000, plain.shift + gradient.shift / 3000};
        }
        COMPARE_WITHIN(line.slope, plain.slope, 0.003);
        COMPARE_WITHIN(line.shift, plain.shift, 0.005);
    }

    void aSeedDecidesAll()
    {
        const Workspace workspace = SyntheticSurvey{.shiftSpread = 2}.make();
        const FitResult first = fit(workspace, {}, {});
        const FitResult again = fit(workspace, {}, {});
        QCOMPARE(again.recipe, first.recipe);
        QCOMPARE(again.summary, first.summary);
        QCOMPARE(again.folds, first.folds);
        QVERIFY(fit(workspace, {}, {.seed = 2}).folds != first.folds);
        QVERIFY(!fit(workspace, first.recipe, {}).changed);
    }

    void theRestFallInWithLockedClasses()
    {
        const SyntheticSurvey survey{.recordingCount = 150, .shiftSpread = 3};
        const Recipe recipe = withFactors({}, {{"c0", 20 * std::exp(survey.logFactor(0))}});
        const FitResult result = fit(survey.make(), recipe, {.locked = {"c0"}});
        QCOMPARE(result.recipe.factor("c0"), recipe.factor("c0"));
        COMPARE_WITHIN(std::log(result.recipe.factor("c5") / 20), survey.logFactor(5), 0.6);

        const QStringList all = survey.make().labels.classes;
        QVERIFY(!fit(survey.make(), recipe, {.locked = {all.begin(), all.end()}}).changed);
    }

    void aClassWithNoPositiveIsNotBuried()
    {
        Workspace workspace = SyntheticSurvey{.shiftSpread = 3}.make();
        for (RecordingLabels& each : workspace.labels.recordings)
            each.labels.removeIf([](const Label& label) { return label.classIndex == 1; });
        const FitResult result = fit(workspace, {}, {});
        QCOMPARE(result.classesWithoutPositive, QStringList{"c1"});
        QVERIFY(result.changed);
        QCOMPARE(result.recipe.factor("c1"), result.recipe.factor("c0"));
    }

    void nothingGoesPastTheFloor()
    {
        const Workspace workspace = SyntheticSurvey{.shiftSpread = 4, .floor = 0.25}.make();
        for (const char* method : {"tune", "platt", "threshold"}) {
            const FitResult result = fit(workspace, {}, by(method, &recallMetric));
            QVERIFY2(result.changed, method);
            const Analysis analysis = tuningAnalysis(workspace, result.recipe);
            for (const ScoreColumn& column : analysis.table().columns)
                QVERIFY2(column.calibration.cut(result.recipe.threshold) >= 0.25 - 1e-12, method);
        }
    }

    void worksThroughLaterSteps()
    {
        const SyntheticSurvey survey{.shiftSpread = 3, .persistence = 0.9};
        const Recipe recipe{.steps = {makeStep("odds"), makeStep("smooth")}};
        const FitResult result = fit(survey.make(), recipe, {});
        QCOMPARE(result.recipe.steps.size(), 2);
        const Workspace unseen = survey.makeUnseen();
        QVERIFY(metricOn(unseen, result.recipe, lwlrapMetric) > metricOn(unseen, recipe, lwlrapMetric) + 0.03);
        QVERIFY(fit(survey.make(), recipe, by("tune", &macroAucMetric)).heldOut);
    }

    void knowledgeOfSitesShows()
    {
        const Workspace workspace =
            SyntheticSurvey{.classCount = 24, .siteCount = 6, .separation = 1.5, .shiftSpread = 3, .siteSpread = 2}
                .make();
        const FitResult result = fit(workspace, {}, {});
        QCOMPARE(result.sites["s3_0009"], "s3");
        QCOMPARE(result.newSites->unitCount, 6);
        QVERIFY(result.newSites->after < result.heldOut->after - 0.01);
        QVERIFY(!fit(workspace, {}, {.sites = {SiteRule::Kind::None}}).newSites);
    }

    void fittingForNewSitesDiscountsALargeOne()
    {
        Workspace workspace = SyntheticSurvey{.recordingCount = 300,
                                              .windowCount = 10,
                                              .classCount = 24,
                                              .siteCount = 6,
                                              .separation = 1.5,
                                              .shiftSpread = 3,
                                              .siteSpread = 2}
                                  .make();
        for (int recording = 24; recording < 300; ++recording) {
            if (recording % 6 != 0)
                workspace.labels.recordings.remove(workspace.recordings[recording]);
        }
        const Workspace elsewhere = SyntheticSurvey{.recordingCount = 200,
                                                    .classCount = 24,
                                                    .siteCount = 200,
                                                    .separation = 1.5,
                                                    .shiftSpread = 3,
                                                    .siteSpread = 2,
                                                    .seed = 9}
                                        .make();
        QVERIFY(metricOn(elsewhere, fit(workspace, {}, {.forNewSites = true}).recipe, lwlrapMetric) >
                metricOn(elsewhere, fit(workspace, {}, {}).recipe, lwlrapMetric) + 0.01);
    }

    void refusesWithTheReason()
    {
        Workspace workspace = SyntheticSurvey{.shiftSpread = 3}.make();
        const auto refusal = [&](const FitRequest& request) { return errorOf([&] { fit(workspace, {}, request); }); };
        QVERIFY(refusal(by("tune", &cmapMetric)).contains("cannot move cmap"));
        QVERIFY(refusal(by("threshold", &lwlrapMetric)).contains("cannot move lwlrap"));
        QVERIFY(refusal(by("blend")).contains("two runs"));
        QVERIFY(refusal({.forNewSites = true}).contains("several sites"));
        for (RecordingLabels& each : workspace.labels.recordings)
            each.coverage[0].full = false;
        for (const char* method : {"tune", "platt", "threshold", "clip"})
            QVERIFY2(refusal(by(method)).contains("partial"), method);
        for (RecordingLabels& each : workspace.labels.recordings)
            each = {{}, {Coverage()}};
        QVERIFY(refusal({}).contains("nothing to fit"));
        workspace.labels = {};
        QVERIFY(refusal({}).contains("needs labels"));
    }

    void fewRecordingsChangeNothing()
    {
        const FitResult result = fit(SyntheticSurvey{.recordingCount = 4, .shiftSpread = 3}.make(), {}, {});
        QVERIFY(!result.changed && result.summary.contains("4 recordings"));
    }

    void stopsWhenAsked()
    {
        std::stop_source source;
        const Task task{source.get_token(), [&](const QString& activity, double fraction) {
                            if (activity == "Fitting" && fraction > 0)
                                source.request_stop();
                        }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, fit(SyntheticSurvey().make(), {}, {}, task));
    }

    void plattFindsTheSlope()
    {
        const SyntheticSurvey survey{.recordingCount = 1000, .shiftSpread = 1, .slope = 0.4};
        const Recipe recipe = fit(survey.make(), {}, by("platt", &logLossMetric)).recipe;
        for (int index = 0; index < survey.classCount; ++index) {
            COMPARE_WITHIN(recipe.steps[0]["slopes"][survey.className(index)].toDouble(), 0.4, 0.05);
            COMPARE_WITHIN(std::log(recipe.factor(survey.className(index))), survey.logFactor(index), 0.3);
        }
    }

    void blendFavoursTheBetterRun()
    {
        const Workspace workspace = twoModels({}, 0.3);
        const std::vector<double> weights = fit(workspace, {}, by("blend", &macroAucMetric))
                                                .recipe.steps.value(0, makeStep("blend"))
                                                .numbers("weights");
        QCOMPARE(weights.size(), 2U);
        QVERIFY(weights[0] > 0.7);
        QVERIFY(!fit(twoModels({}, 2.5), {}, by("blend")).changed);
    }

    void blendByClassFindsEachOnesRun()
    {
        Workspace workspace = twoModels({}, 0.3);
        for (const int index : {0, 1, 2, 3})
            std::swap(workspace.sets[0][0].table.columns[index], workspace.sets[0][1].table.columns[index]);
        const FitResult result =
            fit(workspace, {}, {.method = fitMethodNamed("blend"), .metric = &brierMetric, .byClass = true});
        QVERIFY(result.changed);
        QVERIFY(result.recipe.steps[0]["weights"]["c0"][1].toDouble() > 0.6);
        QVERIFY(result.recipe.steps[0]["weights"]["c7"][0].toDouble() > 0.6);
    }

    void oneRunKeepsTheBlend()
    {
        const Workspace workspace = twoModels({.shiftSpread = 3}, 0.3);
        const Recipe recipe{.steps = {makeStep("blend", {{"weights", QJsonArray{1, 2}}})}};
        const FitResult result = fit(workspace, recipe, {.run = 0});
        QCOMPARE(result.recipe.steps[0], recipe.steps[0]);
        QCOMPARE(result.recipe.factors(), fit(SyntheticSurvey{.shiftSpread = 3}.make(), {}, {}).recipe.factors());
    }

    void thresholdIsAsGoodAsAScan()
    {
        const Workspace workspace = SyntheticSurvey().make();
        Recipe recipe{.threshold = 0.95};
        const FitResult result = fit(workspace, recipe, by("threshold"));
        for (int percent = 1; percent < 100; ++percent) {
            recipe.threshold = percent / 100.0;
            QVERIFY(metricOn(workspace, recipe, microF1Metric) < result.fitted->after + 0.003);
        }
        COMPARE_WITHIN(result.recipe.threshold, 0.42, 0.12);
    }

    void smoothingAndBoostNeedCallsThatLast()
    {
        const Recipe recipe = withFactors({}, {{"c0", 1.1}});
        for (const char* method : {"smooth", "boost"}) {
            const FitResult lasting = fit(SyntheticSurvey{.separation = 1.5, .persistence = 0.98}.make(), recipe,
                                          by(method, &macroAucMetric));
            QVERIFY2(lasting.changed && lasting.recipe.steps[0].is(method), qPrintable(lasting.summary));
            QVERIFY2(!fit(SyntheticSurvey().make(), recipe, by(method, &macroAucMetric)).changed, method);
        }
    }

    void aFittedClipOutlastsTheSliders()
    {
        const Recipe clipped = fit(SyntheticSurvey{.slope = 0.1}.make(), {}, by("clip")).recipe;
        QVERIFY(withFactors(clipped, {{"c0", 9}}).steps.back().is("clip"));
    }

    void clipTamesASureModel()
    {
        const FitResult result = fit(SyntheticSurvey{.slope = 0.1}.make(), withFactors({}, {{"c0", 1.1}}), by("clip"));
        QVERIFY(result.recipe.steps.back().is("clip"));
        QVERIFY(result.recipe.steps.back().number("min") > 0.01 && result.recipe.steps.back().number("max") < 0.99);
        QCOMPARE(Recipe::fromJson(result.recipe.toJson()), result.recipe);
    }
};

CALLTUNE_TEST(TuningTest)
#include "tuning_test.moc"

#include "core/fit/bootstrap.h"
#include "core/fit/comparison.h"
#include "core/fit/folds.h"
#include "core/recipe/step_types.h"
#include "core/table/excerpt.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

class ResamplingTest : public QObject
{
    Q_OBJECT

    /// Adds ties, unknown cells, a partly labelled recording and one with no labels.
    static void roughen(Workspace& workspace)
    {
        ScoreTable& table = workspace.sets[0][0].table;
        for (ScoreColumn& column : table.columns) {
            Column rounded = *column.data;
            for (double& score : rounded.values)
                score = std::round(score * 20) / 20;
            column.data = share(rounded);
        }
        auto& recordings = workspace.labels.recordings;
        recordings[workspace.recordings[0]].labels.push_back({1, {0, 20}, Presence::Unknown});
        recordings[workspace.recordings[1]].coverage[0].full = false;
        recordings[workspace.recordings[1]].labels.push_back({2, {0, 30}, Presence::Absent});
        recordings.remove(workspace.recordings[2]);
    }

    /// The naive twin: a table that really holds each recording that many times.
    static Workspace repeated(const Workspace& workspace, std::span<const int> times)
    {
        const ScoreTable& source = workspace.sets[0][0].table;
        Workspace copy{.labels = {workspace.labels.classes}};
        std::vector<int> offsets{0};
        std::vector columns(source.classCount(), Column{.sparse = source.sparse});
        for (int recording = 0; recording < std::ssize(times); ++recording) {
            const RowRange rows = source.rows->of(recording);
            for (int time = 0; time < times[recording]; ++time) {
                copy.recordings << QString::number(offsets.size());
                if (const RecordingLabels* labels = workspace.labels.of(workspace.recordings[recording]))
                    copy.labels.recordings.insert(copy.recordings.back(), *labels);
                for (int index = 0; index < source.classCount(); ++index) {
                    const Column& from = *source.columns[index].data;
                    for (int at = from.positions(rows).begin; at < from.positions(rows).end; ++at)
                        columns[index].append(offsets.back() + from.rowAt(at) - rows.begin, from.values[at]);
                }
                offsets.push_back(offsets.back() + rows.size());
            }
        }
        ScoreTable table = source;
        table.rows = std::make_shared<Rows>(copy.recordings, offsets, Rows::Grid{5, 5});
        for (int index = 0; index < source.classCount(); ++index)
            table.columns[index].data = share(columns[index]);
        copy.sets[0].push_back({"copy", table});
        return copy;
    }

    /// Steps on both sides of the sliders, the last of which makes new rows.
    static Recipe recipeAroundSliders()
    {
        return {.steps = {Step{&smoothStep, {{"weights", QJsonArray{1, 2, 1}}}}, Step{&boostStep},
                          Step{&oddsStep, {{"factors", QJsonObject{{"c1", 2.7}}}}},
                          Step{&poolStep, {{"method", "mean"}, {"window", 10}}}}};
    }

private slots:
    void foldsAddUpToTheWhole()
    {
        Workspace workspace = SyntheticSurvey{.recordingCount = 12, .windowCount = 8}.make();
        roughen(workspace);
        const Analysis analysis = tuningAnalysis(workspace);
        const Rows& rows = *analysis.table().rows;
        const Scored scored = scoredOf(analysis.table(), analysis.sharedTruth(), 0.5);
        const Bootstrap bootstrap(scoredRecordings(rows, analysis.truth()), 1);
        const std::vector folds{0, 1, -1, 2, 0, 1, 2, 0, 1, 2, 0, 1};
        for (const Metric* metric : {&lwlrapMetric, &logLossMetric}) {
            const std::vector<double> whole = bootstrap.values(scored, rows, *metric);
            const std::vector<double> parts =
                bootstrap.valuesByFold([&](int) { return Scored(scored); }, folds, rows, *metric);
            QVERIFY(std::ranges::equal(whole, parts, [](double a, double b) { return std::abs(a - b) < 1e-12; }));
        }
    }

    void anExcerptScoresAsItsRecordingsDo()
    {
        for (const double floor : {0.0, 0.2}) {
            Workspace workspace = SyntheticSurvey{.recordingCount = 12, .windowCount = 8, .floor = floor}.make();
            const QSet<QString> names{workspace.recordings[1], workspace.recordings[4], workspace.recordings[11]};
            Workspace excerpt = workspace;
            excerpt.sets[0][0].table = excerptOf(workspace.sets[0][0].table, names);
            for (const QString& name : std::as_const(workspace.recordings)) {
                if (!names.contains(name))
                    workspace.labels.recordings.remove(name);
            }
            QCOMPARE(metricOn(excerpt, recipeAroundSliders(), logLossMetric),
                     metricOn(workspace, recipeAroundSliders(), logLossMetric));
        }
    }

    void aTrainingKeepsItsLabelsWhenALaterStepMakesRows()
    {
        const Workspace workspace = SyntheticSurvey{.recordingCount = 12, .windowCount = 8}.make();
        Labels some = workspace.labels;
        some.recordings.remove(workspace.recordings[0]);
        const Analysis training = tuningAnalysis(workspace, recipeAroundSliders()).withLabels(some);
        const Analysis trial(workspace.tables(Set::Tuning), workspace.labels, recipeAroundSliders(), {}, &training);
        QCOMPARE(trial.truth().scoredRecordingCount(), 11);
    }

    void aPipelineForOneUseFreesItsInputAndGivesTheSame()
    {
        const SyntheticSurvey survey{.recordingCount = 5, .windowCount = 8};
        const ScoreTable expected = Pipeline(survey.make().tables(Set::Tuning), recipeAroundSliders()).output();
        std::vector<ScoreTable> runs = survey.make().tables(Set::Tuning);
        const std::weak_ptr input = runs[0].columns[0].data;
        const Pipeline once(std::move(runs), recipeAroundSliders(), {}, nullptr, Pipeline::Use::Once);
        QVERIFY(input.expired());
        for (int index = 0; index < expected.classCount(); ++index)
            QCOMPARE(once.output().columns[index].data->values, expected.columns[index].data->values);
    }

    void weightsEqualRepeatedRecordings_data()
    {
        QTest::addColumn<bool>("inLogits");
        QTest::addColumn<double>("floor");
        QTest::newRow("probabilities") << false << 0.0;
        QTest::newRow("logits") << true << 0.0;
        QTest::newRow("detections") << false << 0.2;
    }

    void weightsEqualRepeatedRecordings()
    {
        QFETCH(bool, inLogits);
        QFETCH(double, floor);
        Workspace workspace = SyntheticSurvey{.recordingCount = 12,
                                              .windowCount = 8,
                                              .floor = floor,
                                              .scale = inLogits ? Scale::Logit : Scale::Probability}
                                  .make();
        roughen(workspace);
        Recipe recipe{.threshold = 0.4};
        recipe.setFactor("c1", 2.7);
        const Analysis analysis = tuningAnalysis(workspace, recipe);
        const Scored scored = scoredOf(analysis.table(), analysis.sharedTruth(), recipe.threshold);

        const std::vector units{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5};
        Weightings weightings(6, 19);
        demo::Random random(3);
        for (double& weight : weightings.weights)
            weight = random.count(0, 3);
        for (const Metric* metric : allMetrics()) {
            const std::vector<double> values = weightedValues(scored, *metric, units, weightings);
            for (int way = 0; way < weightings.count; ++way) {
                std::vector<int> times(units.size());
                std::ranges::transform(units, times.begin(), [&](int unit) { return int(weightings.at(unit, way)); });
                QVERIFY2(std::abs(values[way] - metricOn(repeated(workspace, times), recipe, *metric)) < 1e-10,
                         metric->name);
            }
        }
    }

    void intervalsCoverTheTrueGain_data()
    {
        QTest::addColumn<int>("recordingCount");
        QTest::newRow("one recording a unit") << 40;
        QTest::newRow("several") << 700;
    }

    void intervalsCoverTheTrueGain()
    {
        QFETCH(int, recordingCount);
        SyntheticSurvey survey{
            .recordingCount = 20'000, .windowCount = 4, .classCount = 4, .shiftSpread = 2, .persistence = 0.9};
        Recipe recipe;
        recipe.setFactor("c0", 0.2);
        const Workspace world = survey.make();
        const double truth = metricOn(world, recipe, microF1Metric) - metricOn(world, {}, microF1Metric);

        survey.recordingCount = recordingCount;
        int covered = 0;
        int coveredByHalf = 0;
        for (survey.seed = 2; survey.seed < 62; ++survey.seed) {
            const Workspace sample = survey.make();
            const Difference found =
                compare(tuningAnalysis(sample), tuningAnalysis(sample, recipe), microF1Metric).difference;
            covered += int(found.gainInterval.low < truth && truth < found.gainInterval.high);
            coveredByHalf += int(std::abs(found.gain - truth) < (found.gainInterval.high - found.gainInterval.low) / 4);
        }
        QVERIFY2(covered >= 52, qPrintable(QString::number(covered)));
        QVERIFY2(coveredByHalf <= 50, qPrintable(QString::number(coveredByHalf)));
    }

    void contributionsAddUpToTheGain()
    {
        const Workspace workspace = SyntheticSurvey{.shiftSpread = 2, .persistence = 0.8}.make();
        Recipe recipe{.steps = {makeStep("smooth")}};
        recipe.setFactor("c7", 7);
        for (const Metric* metric : allMetrics()) {
            const Comparison found = compare(tuningAnalysis(workspace), tuningAnalysis(workspace, recipe), *metric);
            COMPARE_WITHIN(found.difference.before, metricOn(workspace, {}, *metric), 1e-12);
            COMPARE_WITHIN(found.difference.after, metricOn(workspace, recipe, *metric), 1e-12);
            double sum = 0;
            for (const ClassChange& change : found.classes)
                sum += change.contribution;
            COMPARE_WITHIN(sum, metric == &rowF1Metric ? 0 : found.difference.gain, 1e-10);
            QVERIFY(std::ranges::is_sorted(found.classes, std::greater(), &ClassChange::contribution));
        }
    }

    void aTableGainsNothingOnItself()
    {
        const Analysis analysis = tuningAnalysis(SyntheticSurvey().make());
        const Comparison found = compare(analysis, analysis, logLossMetric);
        QVERIFY(!found.difference.isClearGain() && !found.difference.isClearLoss());
        QVERIFY(found.classes.empty());
    }

    void oneRecordingGivesNoInterval()
    {
        const Analysis analysis = tuningAnalysis(SyntheticSurvey{.recordingCount = 1}.make());
        QVERIFY(std::isnan(compare(analysis, analysis, lwlrapMetric).difference.gainInterval.low));
    }

    void otherRecordingsAreRefused()
    {
        const Analysis fewer = tuningAnalysis(SyntheticSurvey{.recordingCount = 59}.make());
        QVERIFY(errorOf([&] {
                    compare(fewer, tuningAnalysis(SyntheticSurvey().make()), lwlrapMetric);
                }).contains("s0_0059"));
    }

    void correlationEqualsTheTextbookOne()
    {
        for (const auto& [floorA, floorB] : {std::pair(0.0, 0.0), std::pair(0.2, 0.1), std::pair(0.0, 0.1)}) {
            const ScoreTable a = SyntheticSurvey{.floor = floorA}.make().tables(Set::Tuning)[0];
            const ScoreTable b =
                SyntheticSurvey{.floor = floorB, .scale = Scale::Logit, .modelSeed = 1}.make().tables(Set::Tuning)[0];
            double expected = 0;
            const int rowCount = a.rows->count();
            for (int index = 0; index < a.classCount(); ++index) {
                double meanX = 0, meanY = 0, xx = 0, yy = 0, xy = 0;
                for (int row = 0; row < rowCount; ++row) {
                    meanX += a.columns[index].probabilityAt(row) / rowCount;
                    meanY += b.columns[index].probabilityAt(row) / rowCount;
                }
                for (int row = 0; row < rowCount; ++row) {
                    const double x = a.columns[index].probabilityAt(row) - meanX;
                    const double y = b.columns[index].probabilityAt(row) - meanY;
                    xx += x * x;
                    yy += y * y;
                    xy += x * y;
                }
                expected += xy / std::sqrt(xx * yy) / a.classCount();
            }
            COMPARE_WITHIN(correlation(a, b), expected, 1e-10);
        }
    }

    void tradeOffsPayForTime()
    {
        const std::vector<TimedScore> entries{{0.90, 60}, {0.80, 5},         {0.89, 20},
                                              {0.85, 30}, {std::nan(""), 1}, {0.7, 5}};
        QCOMPARE(bestTradeOffs(entries, lwlrapMetric, 0).frontier, (std::vector{1, 2, 0}));
        QCOMPARE(bestTradeOffs(entries, lwlrapMetric, 0).best, 0);
        QCOMPARE(bestTradeOffs(entries, lwlrapMetric, 0.01 / 25).best, 2);
        QCOMPARE(bestTradeOffs(entries, logLossMetric, 0).frontier, std::vector{5});
        QCOMPARE(bestTradeOffs({}, lwlrapMetric, 0).best, -1);
    }

    void foldsSpreadRareClasses()
    {
        const std::vector<std::vector<int>> classes{
            {0, 1, 2, 3, 4}, {10, 11, 12, 13, 14, 15, 16, 17, 18, 19}, {20, 21}};
        for (quint64 seed = 0; seed < 20; ++seed) {
            const std::vector<int> folds = stratifiedFolds(50, classes, 5, seed);
            QCOMPARE(folds, stratifiedFolds(50, classes, 5, seed));
            for (int fold = 0; fold < 5; ++fold) {
                QCOMPARE(std::ranges::count(folds, fold), 10);
                for (const std::vector<int>& items : classes)
                    QVERIFY(std::ranges::count_if(items, [&](int item) { return folds[item] == fold; }) <=
                            (std::ssize(items) + 4) / 5);
            }
        }
    }

    void noFoldStaysEmpty()
    {
        std::vector<int> folds = stratifiedFolds(5, {{0, 1}, {1, 2}, {0, 3, 4}, {4}}, 5, 1);
        std::ranges::sort(folds);
        QCOMPARE(folds, (std::vector{0, 1, 2, 3, 4}));
    }
};

CALLTUNE_TEST(ResamplingTest)
#include "resampling_test.moc"

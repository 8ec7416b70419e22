#include "core/charts/ranked_cells.h"
#include "core/exports/export.h"
#include "core/fit/comparison.h"
#include "core/fit/fit.h"
#include "core/fit/thresholds.h"
#include "core/project/proposal.h"
#include "core/review/queue_clips.h"
#include "core/review/verdict_table.h"
#include "core/workspace/analysis.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

#include <random>

using namespace calltune;
using namespace calltune::test;

class ReviewTest : public QObject
{
    Q_OBJECT

    /// A synthetic season in which low scores are far more common, and an owl is right with the chance of its score.
    void writeSeason(Survey& survey, int recordings = 20, const QString& name = "scores.csv")
    {
        std::mt19937_64 random(5);
        const auto uniform = [&] { return double(random() % 10'000) / 10'000; };
        QString text = "file,start,end,class,score\nr0,0,3,jay,0.9\nr0,3,6,jay,0.7\n";
        for (int recording = 0; recording < recordings; ++recording) {
            for (int start = 0; start < 300; start += 3) {
                const double score = 0.1 + 0.88 * std::pow(uniform(), 4);
                text += QString("r%1,%2,%3,owl,%4\n").arg(recording).arg(start).arg(start + 3).arg(score);
                m_isRight[{QString("r%1").arg(recording), start}] = uniform() < score;
            }
        }
        survey.addScores(text.toUtf8(), name);
    }

    static const ScoreTable& tableOf(const Workspace& workspace) { return workspace.runs(Set::Tuning).front().table; }

    static ReviewSample sampleOf(const Workspace& workspace, int count, quint64 seed = 1, double lowest = 0.1)
    {
        return {tableOf(workspace), workspace, {"owl", count, lowest, 1, seed}};
    }

    static void adopt(Workspace& workspace, const Annotations& before, const Annotations& after)
    {
        Annotations all = workspace.annotations;
        all.insert(annotationsFor(all, before, after));
        workspace = workspace.annotated(all);
    }

    static void judge(Workspace& workspace, const ReviewSample& sample, const ReviewClip& clip, Presence presence)
    {
        const Annotations before = verdictsIn(workspace, "owl");
        Annotations after = before;
        sample.judge(after, {&clip, 1}, presence);
        adopt(workspace, before, after);
    }

    /// Gives the true verdict on the first `most` clips that have none.
    void listen(Workspace& workspace, const ReviewSample& sample, int most = SampleRequest::mostClips) const
    {
        for (const ReviewClip& clip : sample.clips()) {
            if (verdictOn(verdictsIn(workspace), clip) == nullptr && most-- > 0)
                judge(workspace, sample, clip,
                      m_isRight.at({clip.recording, int(clip.span.start)}) ? Presence::Present : Presence::Absent);
        }
    }

    static std::vector<Verdict> owlVerdicts(const Workspace& workspace)
    {
        return weightedVerdicts(verdictsIn(workspace), tableOf(workspace)).value("owl");
    }

    static double weightOf(const Workspace& workspace, double lowest = 0)
    {
        double sum = 0;
        for (const Verdict& verdict : owlVerdicts(workspace))
            sum += verdict.score >= lowest ? verdict.weight : 0;
        return sum;
    }

    static Analysis measured(const Workspace& workspace, double threshold)
    {
        Analysis analysis(workspace.tables(Set::Tuning), workspace.labels, {threshold});
        analysis.measure({&precisionMetric});
        return analysis;
    }

    static double precisionOf(const Workspace& workspace, double threshold)
    {
        return measured(workspace, threshold).evaluation().value(precisionMetric);
    }

    static FitResult fitted(const Workspace& workspace)
    {
        return fit(workspace, {}, {.method = fitMethodNamed("precision"), .precision = 0.7});
    }

    std::map<std::pair<QString, int>, bool> m_isRight;
    Survey m_survey;
    Workspace m_season;

private slots:
    void initTestCase()
    {
        writeSeason(m_survey);
        m_season = m_survey.load();
    }

    void drawsEvenlyAndRepeatably()
    {
        const std::vector<ReviewClip> clips = sampleOf(m_season, 90).clips();
        QCOMPARE(clips.size(), 90U);
        std::map<int, int> byTenth;
        for (std::size_t index = 0; index < clips.size(); ++index) {
            // The nine bands take turns.
            QCOMPARE(byTenth[int(clips[index].score * 10)]++, int(index / 9));
        }
        QVERIFY(sampleOf(m_season, 90).clips() == clips);
        QVERIFY(sampleOf(m_season, 90, 2).clips() != clips);
        QVERIFY(std::ranges::equal(std::span(sampleOf(m_season, 120).clips()).first(90), clips));
        QCOMPARE(sampleOf(m_season, 5000).clips().size(), 2000U);
        QVERIFY(std::ranges::all_of(sampleOf(m_season, 50, 1, 0.8).clips(),
                                    [](const ReviewClip& clip) { return clip.score >= 0.8; }));

        Workspace workspace = m_season;
        listen(workspace, sampleOf(workspace, 90), 40);
        QVERIFY(sampleOf(workspace, 90).clips() == clips);
    }

    void drawsOnlyWhatCanBeHeard()
    {
        Workspace workspace = m_season;
        workspace.files["r3"].audio = "r3.wav";
        const ReviewSample sample = sampleOf(workspace, 500);
        QCOMPARE(sample.clips().size(), 100U);
        QCOMPARE(sample.silentRecordingCount(), 19);
        QCOMPARE(sampleOf(m_season, 1).silentRecordingCount(), 0);
    }

    void verdictsStandForAllDetectionsWhereverTheListenerStops()
    {
        Workspace workspace = m_season;
        listen(workspace, sampleOf(workspace, 96), 31);
        QCOMPARE(weightOf(workspace), 2000.0);
        // Another seed, and only the high scores.
        listen(workspace, sampleOf(workspace, 60, 7, 0.7));
        QCOMPARE(weightOf(workspace), 2000.0);

        const ReviewSample sample = sampleOf(workspace, 96);
        const auto count = owlVerdicts(workspace).size();
        judge(workspace, sample, sample.clips().front(), Presence::Unknown);
        QCOMPARE(owlVerdicts(workspace).size(), count - 1);
        QCOMPARE(weightOf(workspace), 2000.0);
    }

    void anEarlierSampleDoesNotStandForLaterRecordings()
    {
        Survey half;
        writeSeason(half, 10);
        Workspace earlier = half.load();
        listen(earlier, sampleOf(earlier, 27));
        Workspace workspace = m_season.annotated(earlier.annotations);
        listen(workspace, sampleOf(workspace, 54));
        QCOMPARE(weightOf(workspace), 2000.0);
        QCOMPARE(std::ranges::count(owlVerdicts(workspace), 1.0, &Verdict::weight), 27);
    }

    void weightedPrecisionFindsTheTrueOne()
    {
        const double truePrecision =
            double(std::ranges::count_if(m_isRight, [](const auto& each) { return each.second; })) / 2000;
        constexpr int seeds = 20;
        double weighted = 0;
        double plain = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            Workspace workspace = m_season;
            listen(workspace, sampleOf(workspace, 90, seed));
            weighted += precisionOf(workspace, 0.1) / seeds;
            plain += double(std::ranges::count_if(owlVerdicts(workspace), &Verdict::isRight)) / 90 / seeds;
        }
        QVERIFY2(std::abs(weighted - truePrecision) < 0.05, qPrintable(QString::number(weighted - truePrecision)));
        QVERIFY(plain - truePrecision > 0.2);
    }

    void everyFigureOfPrecisionIsWeighted()
    {
        Workspace workspace = m_season;
        listen(workspace, sampleOf(workspace, 96));
        const auto naive = [&](double lowest) {
            double right = 0;
            for (const Verdict& verdict : owlVerdicts(workspace))
                right += verdict.isRight && verdict.score >= lowest ? verdict.weight : 0;
            return right / weightOf(workspace, lowest);
        };
        const Analysis analysis = measured(workspace, 0.3);
        const auto owl = int(analysis.table().classes.indexOf("owl"));
        QVERIFY(analysis.truth().hasOnlyVerdicts());
        QCOMPARE(&headlineMetric(analysis.table(), analysis.truth()), &precisionMetric);
        QCOMPARE(analysis.evaluation().value(precisionMetric), naive(0.3));
        QCOMPARE(analysis.curve(precisionMetric, owl, std::array{3.0 / 7, 1.0}).front(), naive(0.5));
        QCOMPARE(RankedCells(analysis.evaluation().scored(), owl).operatingPoint(Calibration(), 0.3).precision,
                 naive(0.3));
        const Interval interval =
            compare(measured(workspace, 0.5), measured(workspace, 0.1), precisionMetric, 1).difference.afterInterval;
        QVERIFY(interval.low < naive(0.1) && naive(0.1) < interval.high);
        QCOMPARE(*fitted(workspace).thresholds["owl"].threshold,
                 *thresholdForPrecision(owlVerdicts(workspace), 0.7).threshold);
    }

    void queuedVerdictsStayOutOfEstimates()
    {
        Workspace workspace = m_season;
        const std::vector<ReviewClip> clips = sampleOf(workspace, 120).clips();
        listen(workspace, sampleOf(workspace, 96));
        const double precision = precisionOf(workspace, 0.1);
        const double threshold = *fitted(workspace).thresholds["owl"].threshold;
        const Annotations before = verdictsIn(workspace);
        Annotations after = before;
        for (const ReviewClip& clip : std::span(clips).subspan(96))
            addQueuedVerdict(after, clip, Presence::Absent);
        addQueuedVerdict(after, clips.front(), verdictOn(before, clips.front())->presence);
        adopt(workspace, before, after);
        QCOMPARE(precisionOf(workspace, 0.1), precision);
        QCOMPARE(*fitted(workspace).thresholds["owl"].threshold, threshold);

        // They hold for their own detections all the same.
        const auto wrong = std::ranges::count(owlVerdicts(workspace), false, &Verdict::isRight) + 24;
        QCOMPARE(exportScores(workspace, {0.1},
                              {.path = m_survey.path("out.csv"), .format = exportFormatNamed("detections")}),
                 2002 - wrong);
    }

    void aQueuedVerdictCoversAllFramesOfACall()
    {
        Survey survey;
        survey.addScores("file,start,end,owl\na,0,0.5,0.1\na,0.5,1,0.8\na,1,1.5,0.9\na,1.5,2,0.8\na,2,2.5,0.1\n");
        const std::vector<QueueItem> items{{"a", "owl", {0.5, 2}}, {"a", "owl", wholeRecording}};
        const std::vector<ReviewClip> clips = clipsOfQueue(items, survey.table(), 10);
        QCOMPARE(clips.size(), 1U);
        QCOMPARE(clips.front().span, (Span{1, 1.5}));
        QCOMPARE(clips.front().extent(), (Span{0.5, 2}));
        Annotations verdicts;
        addQueuedVerdict(verdicts, clips.front(), Presence::Present);
        QCOMPARE(verdicts["a"].size(), 3);
    }

    void aVerdictAmongFullLabelsOnlyCorrectsThem()
    {
        Survey survey;
        survey.addScores("row_id,owl\na_5,0.91\na_10,0.92\na_15,0.93\na_20,0.94\n");
        survey.addLabels("row_id,birds\na_5,nocall\na_10,nocall\na_15,nocall\na_20,nocall\n");
        Workspace workspace = survey.load();
        const ReviewSample sample = sampleOf(workspace, 1);
        judge(workspace, sample, sample.clips().front(), Presence::Present);
        QCOMPARE(weightOf(workspace), 4.0);
        QCOMPARE(precisionOf(workspace, 0.5), 0.25);
    }

    void theTableOpensAgainWithItsChances()
    {
        Survey survey;
        writeSeason(survey);
        Workspace workspace = survey.load();
        const ReviewSample sample = sampleOf(workspace, 100);
        listen(workspace, sample, 20);
        writeVerdictTable(survey.path("earlier.csv"), workspace, tableOf(workspace));
        listen(workspace, sample, 76);
        judge(workspace, sample, sample.clips()[96], Presence::Unknown);
        const Annotations before = verdictsIn(workspace);
        Annotations after = before;
        addQueuedVerdict(after, sample.clips()[97], Presence::Absent);
        adopt(workspace, before, after);
        QCOMPARE(writeVerdictTable(survey.path("verdicts.csv"), workspace, tableOf(workspace)), 98);
        QVERIFY(errorOf([&] {
                    writeVerdictTable(survey.path("scores.csv"), workspace, tableOf(workspace));
                }).contains("input"));

        exportScores(workspace, {0.3}, {.path = survey.path("passed.csv"), .format = exportFormatNamed("detections")});

        Workspace again = importPaths({}, {survey.path()}, {}, {});
        QCOMPARE(again.runs(Set::Tuning).size(), 1U);
        QCOMPARE(tableOf(again).cellCount(), 2002);
        QCOMPARE(precisionOf(again, 0.1), precisionOf(workspace, 0.1));
        QCOMPARE(*fitted(again).thresholds["owl"].threshold, *fitted(workspace).thresholds["owl"].threshold);
        const Workspace alone = importPaths({}, {survey.path("verdicts.csv")}, {}, {});
        QCOMPARE(precisionOf(alone, 0.1), precisionOf(workspace, 0.1));

        listen(again, sampleOf(again, 130, 3));
        QVERIFY(owlVerdicts(again).size() > 120);
        QCOMPARE(weightOf(again), 2000.0);
        QCOMPARE(std::ranges::count(owlVerdicts(again), 1.0, &Verdict::weight), 0);
    }

    void aSampleIsFilledInElsewhere()
    {
        Survey survey;
        writeSeason(survey);
        const Workspace workspace = survey.load();
        QCOMPARE(writeSampleTable(survey.path("sample.csv"), workspace, tableOf(workspace),
                                  std::array{sampleOf(workspace, 45)}),
                 45);
        survey.addLabels(survey.read("sample.csv").replace(",,", ",yes,"));
        QCOMPARE(weightOf(survey.load()), 2000.0);
        survey.addLabels("file,start,end,class,verdict,sampling_chance\nr0,0,3,owl,right,7\n", "bad.csv");
        CALLTUNE_CONTAINS(survey.error(), "a chance from 0 to 1");
    }

    void detectionsPassAtTheirSpeciesThreshold()
    {
        Workspace workspace = m_season;
        listen(workspace, sampleOf(workspace, 96));
        const FitResult result = fitted(workspace);
        const Recipe recipe = Recipe::fromJson(result.recipe.toJson());
        const double threshold = *result.thresholds["owl"].threshold;
        ExportRequest request{.path = m_survey.path("out.csv"), .format = exportFormatNamed("detections")};
        QCOMPARE(classesLeftOut(workspace, recipe, request), QStringList{"jay"});
        const qint64 passing = exportScores(workspace, recipe, request);
        QVERIFY(!m_survey.read("out.csv").contains("jay"));
        const QList<QByteArray> fields = m_survey.read("out.csv").split('\n')[1].split(',');
        QCOMPARE(fields[6].toDouble(), threshold);
        QVERIFY(fields[5].toDouble() >= threshold);

        request.withoutThreshold = true;
        QCOMPARE(exportScores(workspace, recipe, request), passing + 2);
        request.onlyConfirmed = true;
        QCOMPARE(exportScores(workspace, recipe, request),
                 std::ranges::count_if(owlVerdicts(workspace), [&](const Verdict& verdict) {
                     return verdict.isRight && verdict.score >= threshold;
                 }));
    }

    void oneModelInSeveralFormatsIsOneRun()
    {
        const Scratch folder;
        folder.write("a.BirdNET.results.csv", "Start (s),End (s),Scientific name,Common name,Confidence\n0,3,Strix "
                                              "aluco,Owl,0.41023\n3,6,Strix aluco,Owl,0.8\n");
        const QByteArray track = "0\t3\tStrix aluco, Owl\t0.4102\n3\t6\tStrix aluco, Owl\t0.8\n";
        folder.write("a.BirdNET.results.txt", track);
        const Workspace same = importPaths({}, {folder.path()}, {}, {});
        QCOMPARE(same.runs(Set::Tuning).size(), 1U);
        CALLTUNE_CONTAINS(std::ranges::find(same.inputs.list, Input::Kind::Skipped, &Input::kind)->note,
                          "a.BirdNET.results.csv");
        folder.write("a.BirdNET.results.txt", QByteArray(track).replace("0.8", "0.7"));
        QCOMPARE(importPaths({}, {folder.path()}, {}, {}).runs(Set::Tuning).size(), 2U);
    }
};

CALLTUNE_TEST(ReviewTest)
#include "review_test.moc"

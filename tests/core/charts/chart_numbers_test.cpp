#include "core/charts/examples.h"
#include "core/charts/losses.h"
#include "core/charts/percentiles.h"
#include "core/charts/ranked_cells.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numeric>
#include <set>

using namespace calltune;
using namespace calltune::test;

/// The numbers behind the charts, against loops over every cell.
class ChartNumbersTest : public QObject
{
    Q_OBJECT

    struct NaiveCell {
        int row;
        double probability;
        bool isPresent;
    };

    /// With tied scores, unlabelled and partly labelled recordings, and a factor on each class.
    static Analysis makeAnalysis()
    {
        QFETCH_GLOBAL(bool, inLogits);
        QFETCH_GLOBAL(double, floor);
        const SyntheticSurvey survey{.recordingCount = 24,
                                     .shiftSpread = 1.5,
                                     .floor = floor,
                                     .scale = inLogits ? Scale::Logit : Scale::Probability};
        Workspace workspace = survey.make();
        for (ScoreColumn& column : workspace.sets[0][0].table.columns) {
            Column rounded = *column.data;
            for (double& score : rounded.values)
                score = (std::floor(score * 200) + 0.5) / 200;
            column.data = share(std::move(rounded));
        }
        workspace.labels.recordings.remove(workspace.recordings[2]);
        workspace.labels.recordings[workspace.recordings[5]].coverage.front().full = false;
        Recipe recipe{.threshold = 0.4};
        for (int index = 0; index < survey.classCount; ++index)
            recipe.setFactor(SyntheticSurvey::className(index), 0.31 + 0.37 * index);
        Analysis analysis = tuningAnalysis(workspace, recipe);
        analysis.measure(allMetrics());
        return analysis;
    }

    /// The known cells that have a score.
    static std::vector<NaiveCell> cellsOf(const Scored& scored, int classIndex)
    {
        std::vector<NaiveCell> cells;
        const ScoreColumn& column = scored.columns[classIndex];
        for (int row = 0; row < scored.truth->rowCount(); ++row) {
            const Presence presence = scored.truth->presenceAt(row, classIndex);
            if (presence != Presence::Unknown && !std::isnan(column.data->at(row, std::nan(""))))
                cells.push_back({row, column.probabilityAt(row), presence == Presence::Present});
        }
        return cells;
    }

    static std::array<double, 3> ratesAt(const Scored& scored, int classIndex, double cut)
    {
        Confusion counts;
        for (int row = 0; row < scored.truth->rowCount(); ++row) {
            const bool passes = scored.columns[classIndex].probabilityAt(row) >= cut;
            if (const Presence presence = scored.truth->presenceAt(row, classIndex); presence == Presence::Present)
                ++(passes ? counts.hits : counts.misses);
            else if (presence == Presence::Absent)
                ++(passes ? counts.falseAlarms : counts.rejections);
        }
        return {counts.hits / (counts.hits + counts.falseAlarms), counts.hits / counts.present(),
                counts.falseAlarms / counts.absent()};
    }

    static std::array<double, 3> ratesOf(const CurvePoint& point)
    {
        return {point.precision, point.recall, point.falseAlarmRate};
    }

    static std::set<int> setOf(const std::vector<int>& rows) { return {rows.begin(), rows.end()}; }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("inLogits");
        QTest::addColumn<double>("floor");
        QTest::newRow("probabilities") << false << 0.0;
        QTest::newRow("logits") << true << 0.0;
        QTest::newRow("detection list") << false << 0.2;
    }

    void curvesHaveAPointForEachScore()
    {
        const Analysis analysis = makeAnalysis();
        const Scored& scored = analysis.evaluation().scored();
        for (int index = 0; index < std::ssize(scored.columns); ++index) {
            std::set<double, std::greater<>> cuts;
            for (const NaiveCell& cell : cellsOf(scored, index))
                cuts.insert(cell.probability);
            const RankedCells ranked(scored, index);
            const std::vector<CurvePoint> curve = ranked.curve();
            QCOMPARE(curve.size(), cuts.size());
            for (auto point = curve.begin(); const double cut : cuts)
                QCOMPARE(ratesOf(*point++), ratesAt(scored, index, cut));
            QCOMPARE(ratesOf(ranked.operatingPoint(scored.columns[index].calibration, 0.4)),
                     ratesAt(scored, index, 0.4));

            const std::vector<CurvePoint> thinned = ranked.curve(0.05);
            QVERIFY(thinned.size() < curve.size());
            QCOMPARE(thinned.back().passed, curve.back().passed);
            for (const CurvePoint& point : curve) {
                const auto kept = std::prev(std::ranges::upper_bound(thinned, point.passed, {}, &CurvePoint::passed));
                for (const int rate : {0, 1, 2})
                    COMPARE_WITHIN(ratesOf(*kept)[rate], ratesOf(point)[rate], 0.05);
            }
        }
    }

    void binsHoldTheirCells()
    {
        const Analysis analysis = makeAnalysis();
        const Scored& scored = analysis.evaluation().scored();
        for (int index = 0; index < std::ssize(scored.columns); ++index) {
            const RankedCells ranked(scored, index);
            const std::vector<CellBin> bins = ranked.bins(scored.columns[index].calibration, 7);
            QCOMPARE(bins.size(), 7);
            for (int at = 0; at < 7; ++at) {
                std::array<std::set<int>, 2> rows;
                double sum = 0;
                for (const NaiveCell& cell : cellsOf(scored, index)) {
                    if (std::min(6, int(cell.probability * 7)) == at) {
                        rows[int(cell.isPresent)].insert(cell.row);
                        sum += cell.probability;
                    }
                }
                QCOMPARE(setOf(ranked.rowsIn(bins[at], false)), rows[0]);
                QCOMPARE(setOf(ranked.rowsIn(bins[at], true)), rows[1]);
                QCOMPARE(bins[at].absent(), std::ssize(rows[0]));
                QCOMPARE(bins[at].present, std::ssize(rows[1]));
                COMPARE_WITHIN(bins[at].meanProbability * bins[at].cells.size(), sum, 1e-9);
            }
        }
    }

    void rivalsAreCountedRowByRow()
    {
        const Analysis analysis = makeAnalysis();
        const Scored& scored = analysis.evaluation().scored();
        const std::vector<std::vector<Rival>> rivals = rivalsOfClasses(scored, 3);
        for (int index = 0; index < std::ssize(scored.columns); ++index) {
            std::vector<Rival> expected;
            std::set<int> byAny;
            for (int rival = 0; rival < std::ssize(scored.columns); ++rival) {
                std::set<int> rows;
                for (const int row : scored.truth->classes()[index].present) {
                    if (scored.truth->presenceAt(row, rival) != Presence::Present &&
                        scored.columns[rival].probabilityAt(row) > scored.columns[index].probabilityAt(row))
                        rows.insert(row);
                }
                QCOMPARE(setOf(outrankedRows(scored, index, rival)), rows);
                byAny.insert(rows.begin(), rows.end());
                if (!rows.empty())
                    expected.push_back({rival, int(rows.size())});
            }
            std::ranges::stable_sort(expected, std::greater(), &Rival::rowCount);
            expected.resize(std::min<std::size_t>(3, expected.size()));
            QCOMPARE(rivals[index], expected);
            QCOMPARE(setOf(outrankedRows(scored, index)), byAny);
        }
        QCOMPARE(rivals.front().size(), 3);
    }

    void lossesAddUpToWhatIsLost()
    {
        const Analysis analysis = makeAnalysis();
        for (const Metric* metric : allMetrics()) {
            if (metric == &rowF1Metric)
                continue;
            const std::vector<double> losses = lossesByClass(analysis.evaluation().classTallies(*metric), *metric);
            const double value = analysis.evaluation().value(*metric);
            COMPARE_WITHIN(std::reduce(losses.begin(), losses.end()),
                           metric->is(Metric::LowerIsBetter) ? value : 1 - value, 1e-12);
            QVERIFY(std::ranges::min(losses) >= 0);
        }
    }

    void percentilesFollowAFactor()
    {
        Analysis analysis = makeAnalysis();
        PercentileCache cache;
        for (const double factor : {1.0, 20.0, 0.1}) {
            analysis.setFactor(1, factor);
            const ScoreColumn& column = analysis.table().columns[1];
            std::vector<double> logits;
            for (const double score : column.data->values)
                logits.push_back(column.calibration.logit(score));
            std::ranges::sort(logits);
            const Percentiles found = cache.logitsOf(column).value();
            for (std::size_t at = 0; at < found.size(); ++at)
                QCOMPARE(found[at], logits[int(std::ceil(percentileRanks[at] * double(logits.size()) / 100)) - 1]);
            cache.dropUnused();
        }
        QVERIFY(!cache.logitsOf({share({.sparse = true}), Calibration()}));
    }

    void examplesLeadToTheirRows()
    {
        const Analysis analysis = makeAnalysis();
        const Scored& scored = analysis.evaluation().scored();
        const ScoreTable& table = analysis.table();
        const auto rowAt = [&](const RecordingPart& place) {
            return table.rows->find(table.rows->indexOf(place.recording), place.span);
        };

        const RankedCells ranked(scored, 3);
        const auto& cells = ranked.cells();
        QCOMPARE(ranked.rowsNear(5, 3), (std::vector{cells[5].row, cells[6].row, cells[4].row}));
        QCOMPARE(ranked.rowsNear(0, 3), (std::vector{cells[0].row, cells[1].row, cells[2].row}));
        const auto errorAt = [&](int row) {
            const Presence presence = scored.truth->presenceAt(row, 3);
            return presence == Presence::Unknown
                       ? 0
                       : std::abs(int(presence == Presence::Present) - scored.columns[3].probabilityAt(row));
        };
        const int worst = ranked.worstRows(scored.columns[3].calibration, 1).front();
        for (int row = 0; row < scored.truth->rowCount(); ++row) {
            QVERIFY(errorAt(row) <= errorAt(worst));
            const RecordingPart place = placesOf({&row, 1}, *scored.truth, *table.rows).front();
            QCOMPARE(table.columns[3].probabilityAt(rowAt(place)), scored.columns[3].probabilityAt(row));
        }

        const ScoreTable& raw = analysis.pipeline().input();
        const auto changeAt = [&](int row) {
            return std::abs(table.columns[3].probabilityAt(row) - raw.columns[3].probabilityAt(row));
        };
        const int highest = rowAt(highestPlaces(table, 3, 5).front());
        const int changed = rowAt(mostChangedPlaces(raw, table, "c3", 5).front());
        for (int row = 0; row < table.rows->count(); ++row) {
            QVERIFY(table.columns[3].scoreAt(row) <= table.columns[3].scoreAt(highest));
            QVERIFY(changeAt(row) <= changeAt(changed));
        }
    }
};

CALLTUNE_TEST(ChartNumbersTest)
#include "chart_numbers_test.moc"

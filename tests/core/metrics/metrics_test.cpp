#include "core/metrics/rivals.h"
#include "core/recipe/step_types.h"
#include "core/workspace/analysis.h"
#include "tests/support/naive_table.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

namespace {

struct NaiveCell {
    double chance;
    Presence truth;

    bool isPresent() const { return truth == Presence::Present; }
};
using NaiveCells = std::vector<NaiveCell>;

/// Labels on the table's own windows: some rows full, some partial and some not scored. The last class is never
/// present.
Labels randomLabels(QRandomGenerator& random, const ScoreTable& table)
{
    Labels labels{table.classes};
    for (const NaiveRow& row : naiveOf(table)) {
        if (random.bounded(6) == 0)
            continue;
        RecordingLabels& recording = labels.recordings[row.recording];
        recording.coverage.push_back({row.span, random.bounded(4) > 0});
        for (int index = 0; index + 1 < table.classCount(); ++index) {
            if (const int draw = random.bounded(7); draw < 4)
                recording.labels.push_back({index, row.span, Presence(draw % 3), true});
        }
    }
    return labels;
}

/// The scored rows, without `nocall`.
std::vector<NaiveCells> naiveRows(const ScoreTable& table, const Labels& labels)
{
    std::vector<NaiveCells> rows;
    for (const NaiveRow& row : naiveOf(table)) {
        const RecordingLabels known = labels.recordings.value(row.recording);
        const auto covered = std::ranges::find(known.coverage, row.span, &Coverage::span);
        if (covered == known.coverage.end())
            continue;
        NaiveCells& cells = rows.emplace_back();
        for (const double chance : row.chances)
            cells.push_back({chance, covered->full ? Presence::Absent : Presence::Unknown});
        for (const Label& label : known.labels) {
            if (label.span == row.span)
                cells[label.classIndex].truth = label.presence;
        }
        cells.erase(cells.begin() + table.classes.indexOf("nocall"));
    }
    return rows;
}

/// Among the cells that score at least `chance`, the share that is present.
double precisionFrom(const NaiveCells& cells, double chance)
{
    Tally tally;
    for (const NaiveCell& cell : cells) {
        if (cell.chance >= chance)
            tally += {double(cell.isPresent()), 1};
    }
    return tally.value();
}

Tally precisionsOf(const NaiveCells& cells)
{
    Tally tally;
    for (const NaiveCell& cell : cells) {
        if (cell.isPresent())
            tally += {precisionFrom(cells, cell.chance), 1};
    }
    return tally;
}

Confusion confusionOf(const NaiveCells& cells, double threshold)
{
    Confusion c;
    for (const NaiveCell& cell : cells)
        ++(cell.chance >= threshold ? (cell.isPresent() ? c.hits : c.falseAlarms)
                                    : (cell.isPresent() ? c.misses : c.rejections));
    return c;
}

/// What one class's known cells add to each metric that goes class by class.
void addClass(NaiveCells cells, double threshold, QHash<QString, Tally>& tallies)
{
    const Confusion c = confusionOf(cells, threshold);
    const Tally f1{2 * c.hits, 2 * c.hits + c.falseAlarms + c.misses};
    tallies["micro-f1"] += f1;
    tallies["precision"] += {c.hits, c.hits + c.falseAlarms};
    tallies["recall"] += {c.hits, c.present()};
    Tally pairs;
    for (const NaiveCell& cell : cells) {
        const double held = std::clamp(cell.chance, 1e-15, 1 - 1e-15);
        tallies["log-loss"] += {-std::log(cell.isPresent() ? held : 1 - held), 1};
        tallies["brier"] += {std::pow(cell.chance - double(cell.isPresent()), 2), 1};
        for (const NaiveCell& other : cells) {
            if (cell.isPresent() && !other.isPresent())
                pairs += {cell.chance == other.chance ? 0.5 : double(cell.chance > other.chance), 1};
        }
    }
    if (c.present() > 0) {
        tallies["macro-f1"] += {f1.value(), 1};
        tallies["cmap"] += {precisionsOf(cells).value(), 1};
    }
    if (c.present() > 0 && c.absent() > 0) {
        tallies["macro-auc"] += {pairs.value(), 1};
        tallies["balanced-accuracy"] += {(c.hits / c.present() + c.rejections / c.absent()) / 2, 1};
    }
    cells.insert(cells.end(), 5, {1, Presence::Present});
    tallies["padded-cmap"] += {precisionsOf(cells).value(), 1};
}

QHash<QString, Tally> naiveMetrics(const ScoreTable& table, const Labels& labels, double threshold)
{
    QHash<QString, Tally> tallies;
    std::vector<NaiveCells> columns(table.classCount() - 1);
    for (const NaiveCells& row : naiveRows(table, labels)) {
        const Confusion c = confusionOf(row, threshold);
        const double sizes = 2 * c.hits + c.falseAlarms + c.misses;
        tallies["row-f1"] += {sizes == 0 ? 1 : 2 * c.hits / sizes, 1};
        tallies["lwlrap"] += precisionsOf(row);
        for (std::size_t index = 0; index < row.size(); ++index) {
            if (row[index].truth != Presence::Unknown)
                columns[index].push_back(row[index]);
        }
    }
    for (const NaiveCells& column : columns)
        addClass(column, threshold, tallies);
    return tallies;
}

bool agree(double found, double expected)
{
    return std::isnan(expected) ? std::isnan(found) : std::abs(found - expected) < 1e-9;
}

} // namespace

class MetricsTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesLiveFormsAndCurvesEqualTheirTwins_data()
    {
        QTest::addColumn<QList<Step>>("afterSliders");
        QTest::newRow("sliders last") << QList<Step>();
        QTest::newRow("then a step that picks scores") << QList{makeStep("pool", {{"window", 2}})};
        QTest::newRow("then a clip") << QList{makeStep("clip", {{"max", 0.7}})};
        QTest::newRow("then a boost") << QList{makeStep("boost", {{"when_max", 0.81}, {"times", 1.37}})};
        QTest::newRow("then smoothing") << QList{makeStep("smooth", {{"weights", QJsonArray{0.113, 0.571, 0.237}}})};
        QTest::newRow("then a normalisation") << QList{makeStep("normalize")};
    }
    void valuesLiveFormsAndCurvesEqualTheirTwins()
    {
        QFETCH(QList<Step>, afterSliders);
        const bool needsDense = !afterSliders.isEmpty() && afterSliders.front().is("normalize");
        // Classes tie when they share a factor, and no ratio of two factors is one between the odds of tied scores.
        const std::vector factors{0.013, 0.31, 1.0, 1.7, 43.0};
        QRandomGenerator random(1);
        for (int round = 0; round < 48; ++round) {
            const std::vector runs{
                randomTable(random, randomRows(random), Scale(round % 2), round % 4 > 1 && !needsDense)};
            Recipe recipe{round % 3 == 0 ? 0.5 : 0.2 + random.bounded(0.6), QList{makeStep("odds")} + afterSliders};
            const Labels labels = randomLabels(random, Pipeline(runs, recipe).output());
            const auto twinOf = [&](const Recipe& each) {
                return naiveMetrics(Pipeline(runs, each).output(), labels, each.threshold);
            };
            Analysis analysis(runs, labels, recipe);
            analysis.measure(allMetrics());
            if (round % 5 > 0)
                analysis.rememberCurves();

            for (int move = 0; move < 8; ++move) {
                const int index = random.bounded(runs[0].classCount());
                std::vector<QHash<QString, Tally>> curves;
                for (const double factor : factors) {
                    Recipe trial = recipe;
                    trial.setFactor(runs[0].classes[index], factor);
                    curves.push_back(twinOf(trial));
                }
                const QHash<QString, Tally> now = twinOf(recipe);
                for (const Metric* metric : allMetrics()) {
                    const QByteArray where =
                        QString("%1, round %2, move %3").arg(metric->name).arg(round).arg(move).toUtf8();
                    QVERIFY2(agree(analysis.evaluation().value(*metric), now[metric->name].value()), where);
                    const std::vector<double> curve = analysis.curve(*metric, index, factors);
                    for (std::size_t point = 0; point < factors.size(); ++point)
                        QVERIFY2(agree(curve[point], curves[point][metric->name].value()), where + ", curve");
                }
                const double factor = factors[random.bounded(int(factors.size()))];
                analysis.setFactor(index, factor);
                recipe.setFactor(runs[0].classes[index], factor);
            }
        }
    }

    void theLadderEqualsAScan()
    {
        QRandomGenerator random(3);
        for (const Scale scale : {Scale::Probability, Scale::Logit}) {
            for (const int points : {1, 2, 121}) {
                std::vector<Calibration> calibrations;
                calibrations.reserve(points);
                for (int point = 0; point < points; ++point)
                    calibrations.emplace_back(scale, std::pow(10, (point - 60) / 20.0));
                const FactorLadder ladder(calibrations);
                const auto randomBase = [&] {
                    const double logit =
                        std::array{-800.0, 800.0, random.bounded(24.0) - 12}[std::min(2, random.bounded(40))];
                    return calibrations[0].base(scale == Scale::Logit ? logit : probabilityOf(logit));
                };
                for (int round = 0; round < 5000; ++round) {
                    // Half of the keys lie on a point, or one bit above it.
                    const double base = randomBase();
                    const double onPoint = calibrations[random.bounded(points)].keyOfBase(base);
                    const double key = round % 2 == 0   ? randomBase()
                                       : round % 4 == 1 ? onPoint
                                                        : std::nextafter(onPoint, 1e300);
                    const auto reaching = std::ranges::find_if(
                        calibrations, [&](const Calibration& each) { return each.keyOfBase(base) >= key; });
                    QCOMPARE(ladder.firstReaching(base, key), int(reaching - calibrations.begin()));
                }
            }
        }
    }

    void theHeadlineFitsTheInputs()
    {
        QRandomGenerator random(2);
        const auto headline = [&](bool sparse, bool full) {
            const ScoreTable table = randomTable(random, randomRows(random), Scale::Probability, sparse);
            const Labels labels{{"owl"}, {{"b", {{{0, {0, 1}}}, {{wholeRecording, full}}}}}};
            return QString(headlineMetric(table, Truth(table, labels)).name);
        };
        QCOMPARE(headline(false, true), "lwlrap");
        QCOMPARE(headline(false, false), "log-loss");
        QCOMPARE(headline(true, true), "micro-f1");
    }
};

CALLTUNE_TEST(MetricsTest)
#include "metrics_test.moc"

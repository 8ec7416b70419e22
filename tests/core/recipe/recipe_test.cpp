#include "core/recipe/pipeline.h"
#include "core/recipe/step_types.h"
#include "tests/support/naive_table.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <numeric>

using namespace calltune;
using namespace calltune::test;

namespace {

using Chances = std::vector<double>;

Recipe recipeOf(const QByteArray& steps)
{
    return Recipe::fromJson(
        QJsonDocument::fromJson(R"({"format": "calltune-recipe", "version": 1, "steps": [)" + steps + "]}").object());
}

double meanOfTop(Chances chances, int k)
{
    std::ranges::sort(chances, std::greater());
    chances.resize(std::min<std::size_t>(k, chances.size()));
    return std::reduce(chances.begin(), chances.end()) / double(chances.size());
}

/// One class's probabilities in the rows of a recording whose centres lie in `window`.
Chances chancesIn(const NaiveTable& table, const QString& recording, Span window, std::size_t index)
{
    Chances chances;
    for (const NaiveRow& row : table) {
        if (row.recording == recording && (window == wholeRecording || window.contains(row.span.centre())))
            chances.push_back(row.chances[index]);
    }
    return chances;
}

double naivePooled(const Chances& chances, const Step& step)
{
    if (step["method"] != "lse")
        return meanOfTop(chances, step["method"] == "max" ? 1 : step["method"] == "mean" ? 1000 : step["k"].toInt());
    const double r = step.number("temperature");
    double sum = 0;
    for (const double chance : chances)
        sum += std::exp(r * logitOf(chance));
    return probabilityOf(std::log(sum / double(chances.size())) / r);
}

NaiveTable naivePool(const NaiveTable& table, const Step& step)
{
    std::vector<Span> windows;
    for (int index = 0; index < 30 && step["window"].isDouble(); ++index) {
        const double start = index * step["hop"].toDouble(step.number("window"));
        windows.push_back({start, start + step.number("window")});
    }
    NaiveTable pooled;
    for (const char* recording : {"a", "b", "c", "d"}) {
        for (const Span window : windows.empty() ? std::vector{wholeRecording} : windows) {
            if (chancesIn(table, recording, window, 0).empty())
                continue;
            pooled.push_back({recording, window});
            for (std::size_t index = 0; index < table[0].chances.size(); ++index)
                pooled.back().chances.push_back(naivePooled(chancesIn(table, recording, window, index), step));
        }
    }
    return pooled;
}

double naiveSmoothed(const NaiveTable& table, const NaiveRow& row, std::size_t index, const Step& step)
{
    NaiveTable own = table;
    std::erase_if(own, [&](const NaiveRow& other) { return other.recording != row.recording; });
    const Chances weights = step.numbers("weights");
    const double spacing = step["spacing"].toDouble(own.size() > 1 ? own[1].span.start - own[0].span.start : 1);
    double sum = 0;
    for (int tap = 0, middle = int(weights.size()) / 2; tap < std::ssize(weights); ++tap) {
        const double start =
            std::clamp(row.span.start + (tap - middle) * spacing, own.front().span.start, own.back().span.start);
        sum += weights[tap] *
               std::ranges::find(own, start, [](const NaiveRow& other) { return other.span.start; })->chances[index];
    }
    return sum / std::reduce(weights.begin(), weights.end());
}

double naiveNormalised(const NaiveTable& table, double chance, std::size_t index, Scale scale)
{
    const auto asGiven = [&](double each) { return scale == Scale::Logit ? logitOf(each) : each; };
    Chances finite;
    for (const NaiveRow& row : table) {
        if (std::isfinite(asGiven(row.chances[index])))
            finite.push_back(asGiven(row.chances[index]));
    }
    const auto [lowest, highest] = std::ranges::minmax(finite);
    return lowest == highest ? chance : std::clamp((asGiven(chance) - lowest) / (highest - lowest), 0.0, 1.0);
}

NaiveTable naiveStep(const NaiveTable& table, const Step& step, const ScoreTable& source)
{
    if (step.is("pool"))
        return naivePool(table, step);
    NaiveTable result = table;
    if (step.is("thin"))
        std::erase_if(result, [&](const NaiveRow& row) { return std::fmod(row.span.start, step.number("hop")) != 0; });
    for (NaiveRow& row : result) {
        for (std::size_t index = 0; index < row.chances.size(); ++index) {
            const auto ofClass = [&](const char* field, double unlisted) {
                return step[field][source.classes[qsizetype(index)]].toDouble(unlisted);
            };
            const Chances recording = chancesIn(table, row.recording, wholeRecording, index);
            double& p = row.chances[index];
            if (step.is("normalize"))
                p = naiveNormalised(table, p, index, source.scale);
            else if (step.is("smooth"))
                p = naiveSmoothed(table, row, index, step);
            else if (step.is("boost") && std::ranges::max(recording) >= step.number("when_max"))
                p = std::min(1.0, p * step.number("times"));
            else if (step.is("recording-weight"))
                p *= std::pow(meanOfTop(recording, step["k"].toInt()), step.number("power"));
            else if (step.is("odds"))
                p = probabilityOf(ofClass("slopes", 1) * logitOf(p) + std::log(ofClass("factors", 1)));
            else if (step.is("prior-floor") && p < step.number("below"))
                p = ofClass("priors", p);
            else if (step.is("clip"))
                p = std::clamp(p, step.number("min"), step["max"].toDouble(1));
        }
    }
    return result;
}

double naiveRank(const NaiveTable& table, std::size_t row, std::size_t index)
{
    double rank = 0.5;
    for (const NaiveRow& other : table)
        rank += other.chances[index] < table[row].chances[index]    ? 1
                : other.chances[index] == table[row].chances[index] ? 0.5
                                                                    : 0;
    return rank / double(table.size());
}

NaiveTable naiveBlend(const NaiveTable& first, const NaiveTable& second, const QString& method)
{
    NaiveTable result = first;
    for (std::size_t row = 0; row < first.size(); ++row) {
        for (std::size_t index = 0; index < first[row].chances.size(); ++index) {
            const double a = first[row].chances[index];
            const double b = second[row].chances[index];
            const double w = index == 0 ? 0.25 : 0.5;
            const auto mean = [w](double x, double y) { return w * x + (1 - w) * y; };
            const double z = mean(logitOf(a), logitOf(b));
            const QHash<QString, double> byMethod{
                {"mean", mean(a, b)},
                {"logit", probabilityOf(std::isnan(z) ? 0 : z)},
                {"geometric", std::exp(mean(std::log(a), std::log(b)))},
                {"power", std::cbrt(mean(a * a * a, b * b * b))},
                {"rank", mean(naiveRank(first, row, index), naiveRank(second, row, index))},
                {"max", std::max(a, b)},
                {"min", std::min(a, b)}};
            result[row].chances[index] = byMethod[method];
        }
    }
    return result;
}

QString firstDifference(const ScoreTable& table, const NaiveTable& expected)
{
    const NaiveTable found = naiveOf(table);
    if (found.size() != expected.size())
        return QString("%1 rows, not %2").arg(found.size()).arg(expected.size());
    for (std::size_t row = 0; row < found.size(); ++row) {
        if (found[row].recording != expected[row].recording || found[row].span != expected[row].span ||
            !std::ranges::equal(found[row].chances, expected[row].chances,
                                [](double a, double b) { return std::abs(a - b) < 1e-12; }))
            return QString("row %1 of %2").arg(row).arg(describe(table));
    }
    return {};
}

} // namespace

class RecipeTest : public QObject
{
    Q_OBJECT

private slots:
    void stepsEqualTheirTwins_data()
    {
        QTest::addColumn<bool>("needsDense");
        for (const char* steps : {R"({"step": "normalize"})", R"({"step": "pool", "method": "lse"})",
                                  R"({"step": "pool", "method": "lse", "temperature": -1, "window": 3})",
                                  R"({"step": "prior-floor", "below": 0.3, "priors": {"owl": 0.2, "jay": 0}})",
                                  R"({"step": "clip", "min": 0.1})"})
            QTest::newRow(steps) << true;
        for (
            const char* steps :
            {R"({"step": "pool"})", R"({"step": "pool", "method": "mean", "window": 4, "hop": 2})",
             R"({"step": "pool", "method": "top-k", "k": 2, "window": 5})", R"({"step": "pool", "window": 0.5})",
             R"({"step": "smooth", "weights": [1, 2, 4, 0, 3]})",
             R"({"step": "smooth", "weights": [1, 2, 3], "spacing": 2})", R"({"step": "thin", "hop": 3})",
             R"({"step": "boost", "when_max": 0.8, "times": 1.5})",
             R"({"step": "recording-weight", "k": 3, "power": 0.5})", R"({"step": "clip", "max": 0.6})",
             R"({"step": "odds", "factors": {"owl": 12, "jay": 0.01}, "slopes": {"owl": 0.5, "tit": 2}})",
             R"({"step": "odds", "factors": {"owl": 3}}, {"step": "pool", "window": 2})",
             R"({"step": "odds", "factors": {"owl": 3}}, {"step": "smooth", "weights": [1, 1, 1]}, {"step": "odds", "factors": {"jay": 5}}, {"step": "thin", "hop": 2}, {"step": "pool", "method": "mean"})"})
            QTest::newRow(steps) << false;
    }
    void stepsEqualTheirTwins()
    {
        QFETCH(bool, needsDense);
        const Recipe recipe = recipeOf(QTest::currentDataTag());
        QVERIFY(Recipe::fromJson(recipe.toJson()) == recipe);
        QRandomGenerator random(1);
        for (int round = 0; round < 40; ++round) {
            const ScoreTable table = randomTable(random, randomRows(random), Scale(round % 2), round % 4 > 1);
            if (needsDense && table.sparse) {
                CALLTUNE_CONTAINS(errorOf([&] { Pipeline({table}, recipe).output(); }), "under its floor");
                continue;
            }
            NaiveTable expected = naiveOf(table);
            for (const Step& step : recipe.steps)
                expected = naiveStep(expected, step, table);
            const Pipeline pipeline({table}, recipe);
            QCOMPARE(firstDifference(pipeline.output(), expected), "");
            QCOMPARE(pipeline.output().sparse, table.sparse);

            // What is kept from another recipe must not show.
            Recipe shorter = recipe;
            shorter.steps.removeLast();
            const Pipeline earlier({table}, shorter);
            QCOMPARE(firstDifference(Pipeline({table}, recipe, {}, &earlier).output(), expected), "");
        }
    }

    void blendsEqualTheirTwins_data()
    {
        QTest::addColumn<QString>("method");
        for (const QString& method : blendStep.fields.front().choices)
            QTest::newRow(qPrintable(method)) << method;
    }
    void blendsEqualTheirTwins()
    {
        QFETCH(QString, method);
        Recipe recipe = recipeOf(R"({"step": "blend", "power": 3, "weights": {"owl": [1, 3]}})");
        recipe.steps[0].fields["method"] = method;
        QRandomGenerator random(2);
        for (int round = 0; round < 40; ++round) {
            const RowsPtr rows = randomRows(random);
            const bool sparse = round % 8 > 3;
            std::vector runs{randomTable(random, rows, Scale(round % 2), sparse),
                             randomTable(random, rows, Scale(round / 2 % 2), sparse)};
            const NaiveTable expected = naiveBlend(naiveOf(runs[0]), naiveOf(runs[1]), method);
            std::ranges::reverse(runs[1].classes);
            std::ranges::reverse(runs[1].columns);
            if (sparse && QStringList{"logit", "geometric", "rank"}.contains(method))
                CALLTUNE_CONTAINS(errorOf([&] { Pipeline(runs, recipe).output(); }), "under its floor");
            else
                QCOMPARE(firstDifference(Pipeline(runs, recipe).output(), expected), "");
        }
    }

    void blendsByRowWhateverTheOrder()
    {
        Survey survey;
        survey.addScores("row_id,owl\na_5,1\nb_5,0\n", "1.csv");
        survey.addScores("row_id,owl\nb_5,0.5\na_5,0.5\n", "2.csv");
        const auto blended = [&] { return describe(Pipeline(survey.load().tables(Set::Tuning), {}).output()); };
        QCOMPARE(blended(), "a 0-5 owl=0.75; b 0-5 owl=0.25");
        survey.write("2.csv", "row_id,owl\nb_5,0.5\na_10,0.5\n");
        CALLTUNE_CONTAINS(errorOf(blended), R"((2.csv) lacks the row "a" from 0 to 5)");
    }

    void poolingDropsARecordingThatThinningEmptied()
    {
        Survey survey;
        survey.addScores("file,start,end,owl\na,1,2,0.5\nb,0,1,0.25\n");
        QCOMPARE(
            describe(Pipeline({survey.table()}, recipeOf(R"({"step": "thin", "hop": 5}, {"step": "pool"})")).output()),
            "b owl=0.25");
    }

    void refusesBadSteps_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow(R"({"step": "sharpen"})") << R"(Step 1: The step "sharpen" is unknown)";
        QTest::newRow(R"({"step": "clip", "lowest": 0})") << R"(The field "lowest" is unknown)";
        QTest::newRow(R"({"step": "odds", "factors": {"owl": 0}})")
            << R"("owl" in "factors" is 0, and must be a positive)";
        QTest::newRow(R"({"step": "pool", "method": "median"})") << R"("median", and must be one of)";
        QTest::newRow(R"({"step": "thin"})") << R"("hop" is missing)";
        QTest::newRow(R"({"step": "smooth", "weights": [1, 1]})") << "odd number of weights";
        QTest::newRow(R"({"step": "blend", "weights": [1, 1]})") << "one weight for each of 1 run";
        QTest::newRow(R"({"step": "pool"}, {"step": "blend"})") << "must be the first step";
    }
    void refusesBadSteps()
    {
        QFETCH(QString, cause);
        QRandomGenerator random(3);
        const ScoreTable table = randomTable(random, randomRows(random), Scale::Probability, false);
        CALLTUNE_CONTAINS(errorOf([&] { Pipeline({table}, recipeOf(QTest::currentDataTag())).output(); }), cause);
    }
};

CALLTUNE_TEST(RecipeTest)
#include "recipe_test.moc"

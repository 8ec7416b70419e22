#include "core/base/search.h"
#include "core/exports/digits_simd.h"
#include "core/exports/shortest_digits.h"
#include "core/fit/weighing_simd.h"
#include "core/formats/fields_simd.h"
#include "core/table/rows.h"
#include "core/table/scores_simd.h"
#include "tests/support/suite.h"

#include <QTest>

#include <hwy/targets.h>

#include <charconv>
#include <random>

using namespace calltune;

/// The fast paths for reading, writing and counting numbers, against the standard library and plain loops.
class NumbersTest : public QObject
{
    Q_OBJECT

private slots:
    /// Every test runs once for each instruction set of this processor.
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("target");
        for (const auto target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << qint64(target);
    }

    void init()
    {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void splitsLinesAndReadsShortDecimalsExactly()
    {
        std::mt19937 random(1);
        int taken = 0;
        for (int trial = 0; trial < 600; ++trial) {
            std::vector<std::string> fields(1 + random() % 300);
            std::vector<std::uint32_t> expectedStarts{0};
            std::string line;
            for (std::string& text : fields) {
                text = std::string(random() % 3 == 0 ? "-" : "") + char('0' + random() % 10) + ".,"[random() % 2];
                for (auto digits = random() % 19; digits > 0; --digits)
                    text += char('0' + random() % 10);
                if (const auto other = char(random()); random() % 8 == 0 && other != ';' && other != '\n')
                    text[random() % text.size()] = other;
                text.resize(std::min<std::size_t>(text.size(), random() % (trial % 9 == 0 ? 3 : 60)));
                line += text + ';';
                expectedStarts.push_back(line.size());
            }
            line.back() = '\n';
            line.append(simd::fieldsReach, ";7\n"[trial % 3]);

            const auto count = int(fields.size());
            std::vector<std::uint32_t> starts(count + 2 + simd::fieldsReach);
            QVERIFY(!simd::splitLine(line.data(), {';'}, count - 1, starts.data()));
            QVERIFY(!simd::splitLine(line.data(), {';'}, count + 1, starts.data()));
            QVERIFY(simd::splitLine(line.data(), {';'}, count, starts.data()));
            QVERIFY(std::ranges::equal(std::span(starts).first(count + 1), expectedStarts));

            std::vector<double> values(count);
            const bool readAll = simd::readShortDecimals(line.data(), starts.data(), values);
            QCOMPARE(readAll, std::ranges::none_of(values, [](double value) { return std::isnan(value); }));
            for (int index = 0; index < count; ++index) {
                std::string& text = fields[index];
                if (std::isnan(values[index]))
                    continue;
                std::ranges::replace(text, ',', '.');
                double expected = 0;
                const auto read = std::from_chars(text.data(), text.data() + text.size(), expected);
                QVERIFY2(read.ec == std::errc() && read.ptr == text.data() + text.size(), text.c_str());
                QVERIFY2(std::bit_cast<quint64>(values[index]) == std::bit_cast<quint64>(expected), text.c_str());
                ++taken;
            }
        }
        QVERIFY(taken > 50'000);
    }

    void writesTheShortestDigits()
    {
        std::mt19937_64 random(2);
        std::vector<double> values{1e-4, 0.1, 0.3, 1, 0, 7, 12.5, -0.25};
        for (int power = -13; power < 5; ++power) {
            const double value = std::ldexp(1, power);
            values.insert(values.end(), {value, std::nextafter(value, 0), std::nextafter(value, 99)});
        }
        for (int trial = 0; trial < 50'000; ++trial) {
            const double value = std::exp(std::uniform_real_distribution(-9.2, 2.5)(random));
            const double unit = std::pow(10, 4 + trial % 12);
            // Few bits make ties between two last digits.
            const auto coarse = std::bit_cast<double>(std::bit_cast<quint64>(value) >> trial % 47 << trial % 47);
            values.insert(values.end(), {value, -value, std::round(value * unit) / unit, std::max(1e-4, coarse)});
        }
        for (std::span rest(values); !rest.empty();) {
            const std::span some = rest.first(std::min<std::size_t>(rest.size(), random() % 200));
            rest = rest.subspan(some.size());
            QByteArray expected;
            for (const double value : some) {
                std::array<char, shortestDigitsRoom> text{};
                const char* end = std::to_chars(text.data(), &text.back(), value, std::chars_format::fixed).ptr;
                expected.append(text.data(), end - text.data()).append(',');
            }
            QByteArray ours(std::ssize(some) * shortestDigitsRoom, '?');
            ours.truncate(simd::writeShortestFields(ours.data(), some, ',') - ours.data());
            QCOMPARE(ours, expected);
        }

        const std::array odd{std::nan(""), -std::numeric_limits<double>::infinity(), 1.5e-7, -0.0};
        std::array<char, odd.size() * shortestDigitsRoom> text{};
        QCOMPARE(QByteArray(text.data(), simd::writeShortestFields(text.data(), odd, ';') - text.data()),
                 ";-inf;1.5e-07;-0;");
    }

    void calibratesAsOneScoreAtATime()
    {
        std::mt19937 random(4);
        for (int trial = 0; trial < 120; ++trial) {
            const Calibration calibration(Scale(trial % 2), std::array{1.0, 0.3, 1e200}[trial % 3],
                                          trial % 5 == 0 ? 2 : 1);
            std::vector<double> scores(1 + random() % 1200);
            std::ranges::generate(scores, [&] { return double(random() % 34) / 30; });
            const auto [lowest, highest] = std::ranges::minmax(scores);
            QVERIFY(simd::extremesOf(scores) == std::pair(lowest, highest));
            for (const double cut : {lowest, highest, 0.5})
                QCOMPARE(simd::countReaching(scores, cut),
                         int(std::ranges::count_if(scores, [cut](double score) { return score >= cut; })));

            std::vector<double> probabilities = scores;
            simd::toProbabilities(calibration, probabilities);
            std::vector<int> rows;
            std::vector<double> keys;
            std::vector<int> expected;
            for (std::size_t index = 0; index < scores.size(); ++index) {
                QVERIFY(probabilities[index] == calibration.probability(scores[index]));
                rows.push_back(int(random() % scores.size()));
                keys.push_back(calibration.key(scores[index]));
                expected.push_back(5 - int(calibration.key(scores[rows.back()]) >= keys.back()));
            }
            std::vector<int> counts(scores.size(), 5);
            simd::countKeysReaching(calibration, scores.data(), rows, keys.data(), -1, counts.data());
            QCOMPARE(counts, expected);
        }
    }

    void weighsGroupsAsOneWayAtATime()
    {
        std::mt19937 random(5);
        std::vector<simd::Abreast> weights(7);
        for (simd::Abreast& unit : weights)
            std::ranges::generate(unit.ways, [&] { return double(random() % 5); });
        std::vector<simd::UnitCount> counts;
        std::vector<std::size_t> ends;
        std::vector<simd::Abreast> expected(50);
        for (simd::Abreast& sum : expected) {
            for (auto left = random() % 6; left > 0; --left) {
                counts.push_back({int(random() % weights.size()), int(random() % 1000)});
                for (int way = 0; way < simd::waysAbreast; ++way)
                    sum.ways[way] += counts.back().count * weights[counts.back().unit].ways[way];
            }
            ends.push_back(counts.size());
        }
        std::vector<simd::Abreast> sums(ends.size());
        simd::weighGroups(counts.data(), ends, weights.data(), sums.data());
        for (std::size_t group = 0; group < sums.size(); ++group)
            QVERIFY(std::ranges::equal(sums[group].ways, expected[group].ways));
    }

    void findsTheRowThatAScanFinds()
    {
        std::mt19937 random(6);
        for (int trial = 0; trial < 300; ++trial) {
            std::vector<Span> all;
            for (int start = 0; start < 20; ++start)
                all.insert(all.end(), {{double(start), start + 1.0}, {double(start), start + 2.0}});
            std::vector<Span> spans;
            std::ranges::copy_if(all, std::back_inserter(spans),
                                 [&](Span span) { return trial % 2 == 0 ? span.length() == 1 : random() % 3 == 0; });
            const Rows rows({"a"}, {0, int(spans.size())}, Rows::Timing::Timed, spans);
            for (const Span span : all) {
                const auto found = std::ranges::find(spans, span);
                QCOMPARE(rows.find(0, span), found == spans.end() ? -1 : int(found - spans.begin()));
            }
        }
    }

    void countsValuesBetweenBounds()
    {
        std::mt19937 random(3);
        for (int trial = 0; trial < 2000; ++trial) {
            const auto some = [&] {
                std::vector<double> values(random() % 40);
                std::ranges::generate(values, [&] { return double(random() % 25); });
                return values;
            };
            std::vector<double> bounds = some();
            std::ranges::sort(bounds);
            const std::vector<double> values = some();
            std::vector<int> expected(bounds.size() + 1);
            for (const double value : values)
                ++expected[std::ranges::upper_bound(bounds, value) - bounds.begin()];
            std::vector<int> counts(bounds.size() + 1);
            countBetween(bounds, values, counts);
            QCOMPARE(counts, expected);
        }
    }
};

CALLTUNE_TEST(NumbersTest)
#include "numbers_test.moc"

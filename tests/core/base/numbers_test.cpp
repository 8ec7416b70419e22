#include "core/base/search.h"
#include "core/exports/shortest_digits.h"
#include "core/formats/short_decimal.h"
#include "tests/support/suite.h"

#include <QTest>

#include <charconv>
#include <random>

using namespace calltune;

/// The fast paths for reading, writing and counting numbers, against the standard library.
class NumbersTest : public QObject
{
    Q_OBJECT

private slots:
    void readsShortDecimalsExactly()
    {
        std::mt19937 random(1);
        int taken = 0;
        for (int trial = 0; trial < 200'000; ++trial) {
            std::string text = std::string(random() % 3 == 0 ? "-" : "") + char('0' + random() % 10) + '.';
            for (auto digits = random() % 19; digits > 0; --digits)
                text += char('0' + random() % 10);
            text += std::array{",", "\n", "e-3,", "E2,", ":", "/", "\xC3\xA9"}[random() % 7];
            if (random() % 8 == 0)
                text[random() % text.size()] = char(random());
            text.append(shortDecimalReach, '7');

            double value = 0;
            if (const char* end = readShortDecimal(text.data(), value)) {
                double expected = 0;
                QVERIFY2(std::from_chars(text.data(), text.data() + text.size(), expected).ptr == end, text.c_str());
                QVERIFY2(std::bit_cast<quint64>(value) == std::bit_cast<quint64>(expected), text.c_str());
                ++taken;
            }
        }
        QVERIFY(taken > 50'000);
    }

    void writesTheShortestDigits()
    {
        std::mt19937_64 random(2);
        std::vector<double> values{1e-4, 0.1, 0.3, std::nextafter(1.0, 0.0), 1, 0, 12.5, -0.25};
        for (int power = 1; power < 14; ++power)
            values.push_back(std::ldexp(1, -power));
        for (int trial = 0; trial < 100'000; ++trial) {
            const double value = std::exp(-std::uniform_real_distribution(0.0, 9.2)(random));
            const double unit = std::pow(10, 4 + trial % 12);
            values.insert(values.end(), {value, std::round(value * unit) / unit});
        }
        for (const double value : values) {
            std::array<char, shortestDigitsRoom> ours{};
            std::array<char, shortestDigitsRoom> theirs{};
            QCOMPARE(QByteArrayView(ours.data(), writeShortest(ours.data(), value)),
                     QByteArrayView(theirs.data(),
                                    std::to_chars(theirs.begin(), theirs.end(), value, std::chars_format::fixed).ptr));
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

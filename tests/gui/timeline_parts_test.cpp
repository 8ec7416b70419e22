#include "tests/support/suite.h"
#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/axis_ticks.h"
#include "widgets/timeline/colour_map.h"
#include "widgets/timeline/trace_columns.h"
#include "widgets/timeline/trace_painter.h"

#include <QTest>

#include <random>

using namespace calltune;

class TimelinePartsTest : public QObject
{
    Q_OBJECT

private slots:
    void columnsEqualTheNaiveExtents()
    {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> unit;
        for (const double windowSeconds : {0.01, 0.3, 5.0}) {
            Trace trace;
            for (double start = 0; start < 100;) {
                trace.windows.push_back({start, start + windowSeconds});
                trace.probabilities.push_back(unit(random));
                start += windowSeconds * double(1 + random() % 4) / 2;
            }
            const Span span{10 + unit(random), 90};
            constexpr int count = 211;
            const auto secondsAt = [&](double column) { return span.start + column * span.length() / count; };

            std::vector<Extent> expected(count);
            for (std::size_t i = 0; i < trace.windows.size(); ++i) {
                const Span drawn = drawnSpan(trace, i);
                for (int column = 0; column < count; ++column) {
                    if (!drawn.contains(secondsAt(column + 0.5)) &&
                        !Span{secondsAt(column), secondsAt(column + 1)}.contains(drawn.centre()))
                        continue;
                    expected[column].low = std::min(expected[column].low, float(trace.probabilities[i]));
                    expected[column].high = std::max(expected[column].high, float(trace.probabilities[i]));
                }
            }
            QVERIFY(traceColumns(trace, span, count) == expected);

            std::vector<float> highest(count, -1);
            raiseColumns(highest, trace, span);
            QVERIFY(std::ranges::equal(highest, expected, {}, {}, &Extent::high));
        }
    }

    void overlappingWindowsShareTheirOverlap()
    {
        const Trace trace{{{0, 4}, {2, 6}, {9, 13}}, {0, 0, 0}};
        QCOMPARE(drawnSpan(trace, 0), (Span{0, 3}));
        QCOMPARE(drawnSpan(trace, 1), (Span{3, 6}));
        QCOMPARE(drawnSpan(trace, 2), (Span{9, 13}));
    }

    void nothingIsDrawnAcrossAGap()
    {
        // Frames of 0.2 s are a curve, and windows of 3 s are steps.
        for (const double length : {0.2, 3.0}) {
            QImage image(100, 20, QImage::Format_RGB32);
            image.fill(Qt::black);
            QPainter painter(&image);
            const Trace trace{{{0, length}, {length, 2 * length}, {4 * length, 5 * length}}, {0.5, 0.5, 0.5}};
            TracePainter(painter, image.rect(), {0, 5 * length}, 1).draw(trace, {Qt::white, 2, Qt::gray});
            QCOMPARE(image.pixelColor(20, 10), Qt::white);
            QCOMPARE(image.pixelColor(90, 10), Qt::white);
            for (int y = 0; y < 20; ++y)
                QCOMPARE(image.pixelColor(60, y), Qt::black);
            QCOMPARE(image.pixelColor(20, 16) == Qt::gray, length > 1);
        }
    }

    void writesTimesAndFrequencies()
    {
        QCOMPARE(timeText(65.25, 2), "1:05.25");
        QCOMPARE(timeText(59.999, 1), "1:00.0");
        QCOMPARE(timeText(7265, 0), "2:01:05");
        QCOMPARE(timeText(90, 0, QDateTime({2026, 4, 2}, {23, 59})), "00:00:30");
        QCOMPARE(frequencyText(500), "500 Hz");
        QCOMPARE(frequencyText(3140, 2), "3.1 kHz");
        QCOMPARE(frequencyText(120'000, 2), "120 kHz");
    }

    void ticksAreRound()
    {
        QCOMPARE(roundTimeStep(0.013), 0.02);
        QCOMPARE(roundTimeStep(40), 60.0);
        QCOMPARE(frequencyTicks(FrequencyScale::whole(FrequencyAxis::Mel, 32000), 0.12),
                 (std::vector<double>{500, 1000, 2000, 4000, 8000}));
        QCOMPARE(frequencyTicks({FrequencyAxis::Linear, {3000, 3500}}, 0.15),
                 (std::vector<double>{3100, 3200, 3300, 3400}));
    }

    void colourMapsReadWithoutHue()
    {
        for (const auto map : {ColourMap::Magma, ColourMap::Viridis, ColourMap::Cividis, ColourMap::Grey}) {
            const auto colours = coloursOf(map);
            for (int i = 8; i < 256; i += 8)
                QCOMPARE(qGray(colours[i]) > qGray(colours[i - 8]), map != ColourMap::Grey);
        }
    }
};

CALLTUNE_TEST(TimelinePartsTest)
#include "timeline_parts_test.moc"

#include "app/gui/panels/pixel_rows.h"
#include "tests/support/suite.h"
#include "widgets/timeline/trace_columns.h"

#include <QRandomGenerator>
#include <QTest>

using namespace calltune;

class PixelRowsTest : public QObject
{
    Q_OBJECT

private slots:
    void equalsDrawingEachWindow()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 60; ++round) {
            // Windows that overlap, touch or leave gaps, from many a pixel to many pixels each.
            const int count = round % 2 == 0 ? 12 : 3000;
            const double hop = 1 + round % 3;
            const auto rows =
                std::make_shared<const Rows>(QStringList{"a", "b"}, std::vector{0, 5, 5 + count}, Rows::Grid{2, hop});
            Column scores;
            for (int row = 0; row < rows->count(); ++row)
                scores.append(row, random.generateDouble());
            const ScoreColumn column{share(scores), Calibration(Scale::Probability, 3)};
            Trace trace;
            for (int row = 5; row < rows->count(); ++row) {
                trace.windows.push_back(rows->span(1, row));
                trace.probabilities.push_back(column.probabilityAt(row));
            }
            const double start = random.bounded(count * hop / 2);
            const Span span{start, start + 1 + random.bounded(count * hop)};

            std::vector<float> expected(200, -1);
            std::vector<float> found = expected;
            raiseColumns(expected, trace, span);
            PixelRows(rows, 1, span, 200).raise(found, column);
            QCOMPARE(found, expected);
        }
    }
};

CALLTUNE_TEST(PixelRowsTest)
#include "pixel_rows_test.moc"

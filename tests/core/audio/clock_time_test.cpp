#include "core/audio/clock_time.h"
#include "tests/support/suite.h"

#include <QTest>

class ClockTimeTest : public QObject
{
    Q_OBJECT

private slots:
    void readsTheName_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("20260401_053000") << "2026-04-01 05:30:00";
        QTest::newRow("242A2604603691DD_20250503_031400.WAV") << "2025-05-03 03:14:00";
        QTest::newRow("SM4_12345678_20260329$023000_000.wav") << "2026-03-29 02:30:00";
        QTest::newRow("20200101_000000/a_20240229_235959.flac") << "2024-02-29 23:59:59";
        QTest::newRow("pond_2024-05-01T05-30-00.flac") << "2024-05-01 05:30:00";
        QTest::newRow("20200101_000000\\a.wav") << "";
        QTest::newRow("20260230_053000.wav") << "";
        QTest::newRow("20260401_250000.wav") << "";
        QTest::newRow("120260401_053000.wav") << "";
        QTest::newRow("7019_COR_20190904.ogg") << "";
    }

    void readsTheName()
    {
        const auto time = calltune::clockTimeOf(QTest::currentDataTag());
        QTEST(time ? time->toString("yyyy-MM-dd HH:mm:ss") : QString(), "expected");
    }

    void readsADateAlone()
    {
        QCOMPARE(calltune::dateIn("7019_COR_20190904"), QDate(2019, 9, 4));
        QCOMPARE(calltune::dateIn("2022-03-03_soundscape"), QDate(2022, 3, 3));
        for (const char* name : {"a20190904", "120190904", "20191304", "2019-0904", "10010101"})
            QVERIFY2(calltune::dateIn(name).isNull(), name);
    }
};

CALLTUNE_TEST(ClockTimeTest)
#include "clock_time_test.moc"

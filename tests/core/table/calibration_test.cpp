#include "core/table/calibration.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

using namespace calltune;

class CalibrationTest : public QObject
{
    Q_OBJECT

private slots:
    void aCutIsTheLowestScoreThatPasses()
    {
        QRandomGenerator random(3);
        const auto logUniform = [&](double reach) { return std::exp(reach * (2 * random.generateDouble() - 1)); };
        for (int round = 0; round < 20'000; ++round) {
            const Scale scale = round % 2 == 0 ? Scale::Probability : Scale::Logit;
            const Calibration calibration(scale, round % 7 == 0 ? 1 : logUniform(20),
                                          round % 3 == 0 ? logUniform(2) : 1);
            const double threshold = round % 5 == 0 ? 0.5 : round % 11 == 0 ? 1 : 1 / (1 + logUniform(15));
            const double cut = calibration.cut(threshold);
            QVERIFY(calibration.probability(cut) >= threshold);
            QVERIFY(calibration.probability(std::nextafter(cut, lowestScore(scale))) < threshold);
        }
    }
};

CALLTUNE_TEST(CalibrationTest)
#include "calibration_test.moc"

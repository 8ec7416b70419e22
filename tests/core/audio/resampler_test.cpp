#include "core/audio/resampler.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

namespace {

Samples resampleInPieces(std::span<const float> input, int fromRate, int toRate, std::size_t piece)
{
    Resampler resampler(fromRate, toRate);
    Samples output;
    for (std::size_t first = 0; first < input.size(); first += piece)
        resampler.process(input.subspan(first, std::min(piece, input.size() - first)), output);
    resampler.finish(output);
    return output;
}

} // namespace

class ResamplerTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsPitchAndTimeInAnyPieces()
    {
        for (const int rate : {2000, 32000, 44100, 500000}) {
            const Samples input = sineTone(440, rate, 1);
            const Samples output = resampleInPieces(input, rate, 32000, input.size());
            QCOMPARE(output.size(), 32000U);
            QCOMPARE_LT(largestDifference(std::span(output).subspan(8000, 16000), sineTone(440, 32000, 1)), 1e-4F);
            QCOMPARE(resampleInPieces(input, rate, 32000, 37), output);
        }
    }

    void roundsTheLengthUp()
    {
        QCOMPARE(resampleInPieces(Samples(1001, 1), 48000, 32000, 100).size(), 668U);
        QCOMPARE(resampleInPieces({}, 48000, 32000, 100).size(), 0U);
    }
};

CALLTUNE_TEST(ResamplerTest)
#include "resampler_test.moc"

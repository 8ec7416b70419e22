#include "core/audio/playback.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QTest>

#include <complex>

using namespace calltune;
using namespace calltune::test;

namespace {

constexpr int deviceRate = 48000;

/// The sound in the next `seconds` of output, without the silence after its end.
Samples listen(Playback& playback, double seconds)
{
    Samples samples(std::llround(seconds * deviceRate));
    samples.resize(playback.render(samples));
    return samples;
}

/// The amplitude of one frequency, in half a second of output that starts after the fade-in.
double amplitudeAt(double hz, const Samples& output)
{
    constexpr int frames = deviceRate / 2;
    std::complex<double> sum;
    for (int frame = 0; frame < frames; ++frame)
        sum +=
            double(output.at(deviceRate / 4 + frame)) * std::polar(1.0, 2 * std::numbers::pi * hz * frame / deviceRate);
    return 2 * std::abs(sum) / frames;
}

} // namespace

class PlaybackTest : public QObject
{
    Q_OBJECT

private slots:
    void playsTheSpanThenSilence()
    {
        const Samples source = sineTone(441, deviceRate, 2);
        Playback playback(record(source), {0.5, 0.75}, {}, deviceRate);
        Samples output(deviceRate, 9);
        QCOMPARE(playback.render(output), 12000U);
        QCOMPARE(largestDifference(std::span(output).subspan(200, 11600), std::span(source).subspan(24200)), 0.0F);
        QCOMPARE(Samples(output.begin() + 12000, output.end()), Samples(36000, 0));
        QCOMPARE(playback.advanceTo(6000), std::optional(0.625));
        QCOMPARE(playback.advanceTo(12000), std::nullopt);
    }

    void cutsTheSpanToTheRecording()
    {
        const AudioInfo audio = record(sineTone(441, deviceRate, 1));
        Playback wide(audio, {-5, INFINITY}, {}, deviceRate);
        QCOMPARE(listen(wide, 2).size(), 48000U);
        for (const Span span : {Span{3, 4}, Span{0.5, 0.5}, Span{0.6, 0.4}}) {
            Playback empty(audio, span, {}, deviceRate, {.loop = true});
            QCOMPARE(listen(empty, 1).size(), 0U);
            QCOMPARE(empty.advanceTo(0), std::nullopt);
        }
    }

    void loopsUntilToldToStop()
    {
        Playback playback(record(sineTone(441, 32000, 2), 32000), {1, 1.25}, {}, deviceRate, {.loop = true});
        const Samples output = listen(playback, 0.6);
        QCOMPARE(largestDifference(std::span(output).first(12000), std::span(output).subspan(12000)), 0.0F);
        QCOMPARE(playback.advanceTo(18000), std::optional(1.125));
        playback.setSettings({.loop = false});
        QCOMPARE(listen(playback, 1).size(), 7200U);

        Playback sliver(record(sineTone(441, deviceRate, 1)), {0, 0.001}, {}, deviceRate, {.loop = true});
        QCOMPARE(listen(sliver, 1).size(), 48U);
    }

    void slowingDownMakesABatAudible()
    {
        const AudioInfo bat = record(sineTone(100000, 500000, 0.1), 500000);
        Playback slow(bat, {0, 1}, {90000, 110000}, deviceRate, {.speed = 1.0 / 20});
        const Samples output = listen(slow, 3);
        QCOMPARE(output.size(), 96000U);
        QCOMPARE_GT(amplitudeAt(5000, output), 0.49);
        QCOMPARE(*slow.advanceTo(48000), 0.05);

        Playback plain(bat, {0.01, 0.09}, {}, deviceRate);
        QCOMPARE_LT(std::ranges::max(listen(plain, 1)), 0.05F);
    }

    void bandIsSteep()
    {
        const auto heard = [this](double hz, Band band) {
            Playback playback(record(sineTone(hz, 32000, 1), 32000), {0, 1}, band, deviceRate);
            return amplitudeAt(hz, listen(playback, 1)) / 0.5;
        };
        for (const double inside : {2200, 3000, 3700})
            QCOMPARE_LT(std::abs(heard(inside, {2000, 4000}) - 1), 0.01);
        for (const double outside : {1600, 5000})
            QCOMPARE_LT(heard(outside, {2000, 4000}), 0.001);
        QCOMPARE_GT(heard(100, {0, 90000}), 0.99);
        QCOMPARE_LT(heard(10000, {30000, 40000}), 1e-9);
    }

    void gainIsLimitedWithoutDistortion()
    {
        Playback playback(record(sineTone(1000, deviceRate, 3, 0.05)), {0, 3}, {}, deviceRate, {.gainDb = 20});
        QCOMPARE_LT(std::abs(amplitudeAt(1000, listen(playback, 1)) - 0.5), 1e-4);
        playback.setSettings({.gainDb = 60});
        const Samples loud = listen(playback, 1);
        QCOMPARE_LE(largestDifference(loud, Samples(loud.size())), 1.0F);
        QCOMPARE_GT(amplitudeAt(1000, loud), 0.95);
        QCOMPARE_LT(amplitudeAt(3000, loud), 0.005);
    }

    void changesKeepThePlaceAndDoNotClick()
    {
        Samples stereo;
        for (const float sample : sineTone(202, deviceRate, 3))
            stereo.insert(stereo.end(), {sample, sample / 2});
        Playback playback(record(stereo, deviceRate, 2), {0, 3}, {}, deviceRate, {.channel = 0});
        Samples output = listen(playback, 1.001);
        playback.setSettings({.speed = 0.5, .channel = 1});
        const Samples slowed = listen(playback, 1.1);
        QCOMPARE_LT(std::abs(amplitudeAt(101, slowed) - 0.25), 0.001);
        QCOMPARE_LT(std::abs(*playback.advanceTo(2 * deviceRate) - 1.5), 0.005);

        output.insert(output.end(), slowed.begin(), slowed.end());
        QCOMPARE_LT(largestDifference(output, std::span(output).subspan(1)), 0.02F);
    }

private:
    AudioInfo record(const Samples& samples, int rate = deviceRate, int channels = 1)
    {
        return probeAudio(encodeRecording(m_scratch, "tone.wav", samples, rate, channels));
    }

    Scratch m_scratch;
};

CALLTUNE_TEST(PlaybackTest)
#include "playback_test.moc"

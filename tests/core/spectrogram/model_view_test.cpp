#include "core/spectrogram/model_view.h"

#include "core/audio/resampler.h"
#include "tests/support/naive_spectrum.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

class ModelViewTest : public QObject
{
    Q_OBJECT

    /// librosa's recipe, one step after the other, bands by frames.
    static Samples naiveMel(const Samples& samples, const MelSettings& settings)
    {
        const auto toMel = [](double hz) {
            return hz < 1000 ? hz * 3 / 200 : 15 + 27 * std::log(hz / 1000) / std::log(6.4);
        };
        const auto cornerHz = [&](int i) {
            const double mel = std::lerp(toMel(settings.minHz), toMel(settings.maxHz), i / (settings.bands + 1.0));
            return mel < 15 ? mel * 200 / 3 : 1000 * std::pow(6.4, (mel - 15) / 27);
        };
        const auto frames =
            1 + (std::ssize(samples) + settings.fftSize / 2 * 2 - settings.fftSize) / settings.hopSamples;
        Samples decibels(settings.bands * frames);
        for (int frame = 0; frame < frames; ++frame) {
            const auto powers =
                naivePowers(samples, frame * settings.hopSamples - settings.fftSize / 2, settings.fftSize);
            for (int band = 0; band < settings.bands; ++band) {
                const double low = cornerHz(band);
                const double centre = cornerHz(band + 1);
                const double high = cornerHz(band + 2);
                double sum = 0;
                for (int bin = 0; bin < std::ssize(powers); ++bin) {
                    const double hz = double(bin) * settings.rate / settings.fftSize;
                    const double height = hz < centre ? (hz - low) / (centre - low) : (high - hz) / (high - centre);
                    sum += std::max(0.0, height) * 2 / (high - low) * powers[bin];
                }
                decibels[band * frames + frame] = float(10 * std::log10(std::max(sum, 1e-10)));
            }
        }
        const float floorDb = std::ranges::max(decibels) - 80;
        for (float& value : decibels)
            value = std::max(value, floorDb);
        return decibels;
    }

    static Samples npyValues(const QByteArray& bytes)
    {
        Samples values((bytes.size() - 128) / 4);
        std::memcpy(values.data(), bytes.data() + 128, values.size() * 4);
        return values;
    }

private slots:
    void equalsTheNaiveRecipe_data()
    {
        QTest::addColumn<int>("fileRate");
        QTest::addColumn<int>("fftSize");
        QTest::addColumn<int>("hop");
        QTest::addColumn<int>("bands");
        QTest::newRow("several chunks") << 8000 << 128 << 16 << 20;
        QTest::newRow("odd size") << 8000 << 101 << 40 << 7;
        QTest::newRow("hop over size, empty bands") << 8000 << 32 << 100 << 40;
        QTest::newRow("resampled down") << 44100 << 64 << 16 << 12;
        QTest::newRow("resampled up") << 3000 << 64 << 16 << 12;
    }

    void equalsTheNaiveRecipe()
    {
        QFETCH(int, fileRate);
        QFETCH(int, fftSize);
        QFETCH(int, hop);
        QFETCH(int, bands);
        const MelSettings settings{8000, fftSize, hop, bands, 30, 4000};
        auto samples = seededNoise(std::size_t(3) * fileRate, 1);
        std::fill_n(samples.begin() + fileRate / 4, fileRate / 4, 0.0f);
        const Scratch scratch;
        const auto audio = probeAudio(encodeRecording(scratch, "a.wav", samples, fileRate));

        Samples resampled;
        Resampler resampler(fileRate, settings.rate);
        resampler.process(samples, resampled);
        resampler.finish(resampled);
        const auto expected = naiveMel(resampled, settings);

        const auto shape = writeMelSpectrogram(audio, settings, scratch.path("a.npy"));
        const auto values = npyValues(scratch.read("a.npy"));
        QCOMPARE(shape.bands * shape.frames, std::ssize(expected));
        QCOMPARE(values.size(), expected.size());
        QCOMPARE_LT(largestDifference(values, expected), 0.02f);
    }

    void writesNpyVersionOne()
    {
        const Scratch scratch;
        writeMelSpectrogram(probeAudio(encodeRecording(scratch, "a.wav", Samples(32000), 32000)), {},
                            scratch.path("a.npy"));
        const auto bytes = scratch.read("a.npy");
        QCOMPARE(bytes.first(10), QByteArray("\x93NUMPY\x01\x00\x76\x00", 10));
        QCOMPARE(bytes.sliced(10, 118).trimmed(), "{'descr': '<f4', 'fortran_order': False, 'shape': (384, 63), }");
        QCOMPARE(bytes[127], '\n');
        QCOMPARE_LT(largestDifference(npyValues(bytes), Samples(384 * 63, -100)), 1e-4f);
    }

    void refusesAbsurdSettings()
    {
        const Scratch scratch;
        auto audio = probeAudio(encodeRecording(scratch, "a.wav", Samples(100), 32000));
        const auto errorWith = [&](const MelSettings& settings) {
            return errorOf([&] { writeMelSpectrogram(audio, settings, scratch.path("a.npy")); });
        };
        QVERIFY(errorWith({.rate = 0}).contains("sample rate"));
        QVERIFY(errorWith({.fftSize = 1 << 30}).contains("FFT size"));
        QVERIFY(errorWith({.hopSamples = 0}).contains("hop"));
        QVERIFY(errorWith({.bands = -1}).contains("bands"));
        QVERIFY(errorWith({.minHz = qQNaN()}).contains("lowest"));
        QVERIFY(errorWith({.rate = 16000}).contains("up to 8000 Hz"));
        audio.frames = std::int64_t(32000) * 86400;
        QVERIFY(errorWith({}).contains("limit is 4 GB"));
        QVERIFY(!QFile::exists(scratch.path("a.npy")));
    }

    void keepsItsInputAndAnEarlierResult()
    {
        const Scratch scratch;
        const auto audio = probeAudio(encodeRecording(scratch, "a.wav", Samples(100), 32000));
        QVERIFY(errorOf([&] { writeMelSpectrogram(audio, {}, audio.path); }).contains("inputs"));

        std::stop_source stop;
        stop.request_stop();
        const auto path = scratch.write("a.npy", "earlier");
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeMelSpectrogram(audio, {}, path, {stop.get_token()}));
        QCOMPARE(scratch.read("a.npy"), "earlier");
    }
};

CALLTUNE_TEST(ModelViewTest)
#include "model_view_test.moc"

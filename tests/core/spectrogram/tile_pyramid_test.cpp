#include "core/spectrogram/tile_pyramid.h"

#include "core/spectrogram/max_resample.h"
#include "tests/support/naive_spectrum.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

class TilePyramidTest : public QObject
{
    Q_OBJECT

    static constexpr int rate = 8000;

    AudioInfo record(const Samples& samples, int sampleRate = rate, int channels = 1)
    {
        return probeAudio(encodeRecording(m_scratch, "a.wav", samples, sampleRate, channels));
    }

    static PictureRequest requestFor(Span span, int width, int fftSize = 256)
    {
        return {span, FrequencyScale::whole(FrequencyAxis::Linear, rate), width, 64, fftSize};
    }

    static Picture completePicture(TilePyramid& pyramid, const PictureRequest& request)
    {
        pyramid.compute(pyramid.missingTiles(request));
        return pyramid.picture(request);
    }

    static QPoint loudestPixel(const Picture& picture)
    {
        const auto index = int(std::ranges::max_element(picture.levels) - picture.levels.begin());
        return {index % picture.request.width, index / picture.request.width};
    }

    Scratch m_scratch;

private slots:
    void tilesEqualTheNaiveTransform()
    {
        constexpr int fftSize = 64;
        constexpr int bins = 33;
        const auto samples = seededNoise(30'000, 2);
        TileMaker maker(record(samples));
        // Out of order, so that the maker's buffer is both reused and dropped.
        for (const auto& [tier, index] : {std::pair(1, 0), {1, 1}, {5, 9}, {5, 3}, {7, 0}, {7, 1}, {7, 2}, {9, 1}}) {
            const Tile tile = maker.make({fftSize, mixedChannels, tier, index});
            const int width = 1 << tier;
            const int hop = std::min(width, fftSize / 2);
            for (int column = 0; column < tileColumns; ++column) {
                const int start = (index * tileColumns + column) * width;
                std::vector<double> highest(bins);
                for (int sample = start; sample < start + width && sample < std::ssize(samples); sample += hop)
                    std::ranges::transform(highest, naivePowers(samples, sample + hop / 2 - fftSize / 2, fftSize),
                                           highest.begin(), std::ranges::max);
                for (int bin = 0; bin < bins; ++bin) {
                    const double expected = std::max(10 * std::log10(highest[bin] / 16 / 16), decibelsOf(1));
                    QCOMPARE_LT(std::abs(decibelsOf(tile[column * bins + bin]) - expected), levelStepDb * 0.52);
                }
            }
        }
    }

    void resamplingEqualsTheNaiveMaximum()
    {
        constexpr int lines = 50;
        constexpr int length = 37;
        std::mt19937 random(3);
        std::vector<Level> levels(lines * length);
        std::ranges::generate(levels, [&] { return Level(random()); });
        // Edges on sixteenths, so that trying every sixteenth finds the true maximum.
        std::vector<double> edges{-2};
        while (edges.back() < lines + 2)
            edges.push_back(edges.back() + double(random() % (edges.size() % 2 ? 8 : 60)) / 16);

        std::vector<Level> output((edges.size() - 1) * length);
        maxResample([&](std::int64_t line) { return &levels[line * length]; }, lines, length, edges, output.data(),
                    length);
        for (std::size_t cell = 0; cell < output.size(); ++cell) {
            double highest = 0;
            for (int n = int(edges[cell / length] * 16); n <= edges[cell / length + 1] * 16; ++n) {
                const double at = std::clamp(n / 16.0, 0.0, lines - 1.0);
                const auto levelAt = [&](double line) { return double(levels[int(line) * length + cell % length]); };
                highest = std::max(highest, std::lerp(levelAt(at), levelAt(std::ceil(at)), at - std::floor(at)));
            }
            QCOMPARE(output[cell], Level(std::lround(highest)));
        }
    }

    void toneIsAtItsFrequencyAndLevel()
    {
        for (const int sampleRate : {2000, 44100, 500'000}) {
            const double hz = sampleRate / 8.0;
            TilePyramid pyramid(record(sineTone(hz, sampleRate, 1, 0.1), sampleRate));
            for (const auto axis : {FrequencyAxis::Mel, FrequencyAxis::Linear, FrequencyAxis::Log}) {
                const auto scale = FrequencyScale::whole(axis, sampleRate);
                const auto picture = completePicture(pyramid, {{0.4, 0.6}, scale, 50, 200, 512});
                const QPoint pixel = loudestPixel(picture);
                QCOMPARE_LT(std::abs(pixel.y() + 0.5 - (1 - scale.positionOf(hz)) * 200), 1.1);
                QCOMPARE(decibelsOf(picture.at(pixel.x(), pixel.y())), -20.0);
            }
        }
    }

    void narrowBandStaysSharp()
    {
        auto samples = sineTone(1000, rate, 4, 0.1);
        std::ranges::transform(samples, sineTone(1010, rate, 4, 0.1), samples.begin(), std::plus());
        TilePyramid pyramid(record(samples));
        const auto picture = completePicture(pyramid, {{1, 3}, {FrequencyAxis::Linear, {980, 1030}}, 10, 100, 4096});
        QCOMPARE_GT(decibelsOf(picture.at(5, 40)), -23);
        QCOMPARE_LT(decibelsOf(picture.at(5, 50)), -40);
        QCOMPARE_GT(decibelsOf(picture.at(5, 60)), -23);
    }

    void shortCallShowsAtEveryZoom()
    {
        auto samples = seededNoise(600 * rate, 4, 0.001f);
        constexpr double callSeconds = 345.678;
        std::ranges::copy(sineTone(2000, rate, 0.02, 0.1), samples.begin() + int(callSeconds * rate));
        TilePyramid pyramid(record(samples), 1 << 20);
        for (const Span span : {Span{0, 600}, {300, 400}, {340, 350}, {345, 346}}) {
            const auto picture = completePicture(pyramid, requestFor(span, 100));
            const QPoint pixel = loudestPixel(picture);
            QCOMPARE_LT(std::abs(pixel.x() + 0.5 - (callSeconds + 0.01 - span.start) / span.length() * 100), 1.6);
            QCOMPARE_GT(decibelsOf(picture.at(pixel.x(), pixel.y())), -25);
        }
    }

    void picturesJoinWithoutSeams()
    {
        TilePyramid pyramid(record(seededNoise(4 * rate, 5)));
        // A pixel is 2^-10 s, so that both requests have exactly the same edges.
        const auto whole = completePicture(pyramid, requestFor({1, 1.5}, 512));
        const auto part = completePicture(pyramid, requestFor({1 + 75 / 1024.0, 1 + 375 / 1024.0}, 300));
        for (int y = 0; y < 64; ++y)
            for (int x = 0; x < 300; ++x)
                QCOMPARE(part.at(x, y), whole.at(x + 75, y));

        TilePyramid steady(record(sineTone(1000, rate, 4)));
        const auto tone = completePicture(steady, requestFor({1, 1.2}, 900));
        for (int x = 0; x < 900; ++x)
            QCOMPARE(tone.at(x, 47), tone.at(0, 47));
    }

    void fillsInFromCoarseTilesOnOneReference()
    {
        TilePyramid pyramid(record(seededNoise(20 * rate, 6)));
        const auto wide = requestFor({0, 20}, 100);
        const auto blank = pyramid.picture(wide);
        QVERIFY(!blank.complete);
        QCOMPARE(std::ranges::max(blank.levels), noLevel);

        pyramid.compute(std::vector{pyramid.missingTiles(wide).front()});
        const auto begun = pyramid.picture(wide);
        QVERIFY(begun.at(0, 9) != noLevel && begun.at(99, 9) == noLevel);
        const auto finished = completePicture(pyramid, wide);
        QVERIFY(finished.complete);
        QCOMPARE(finished.backgroundDb, begun.backgroundDb);

        const auto coarse = pyramid.picture(requestFor({7, 8}, 400));
        QVERIFY(!coarse.complete);
        QVERIFY(std::ranges::min(coarse.levels) != noLevel);
    }

    void backgroundFollowsTheRecordingsLevel()
    {
        const double loud = TileMaker(record(seededNoise(rate, 7, 0.1f))).backgroundDb(256, mixedChannels);
        const double quiet = TileMaker(record(seededNoise(rate, 7, 0.001f))).backgroundDb(256, mixedChannels);
        QCOMPARE(loud - quiet, 40.0);
    }

    void showsTheChosenChannel()
    {
        Samples stereo;
        for (const float sample : sineTone(1000, rate, 1, 1))
            stereo.insert(stereo.end(), {0, sample});
        TilePyramid pyramid(record(stereo, rate, 2));
        const auto peakDb = [&](int channel) {
            auto request = requestFor({0.4, 0.6}, 10);
            request.channel = channel;
            return decibelsOf(std::ranges::max(completePicture(pyramid, request).levels));
        };
        QCOMPARE(peakDb(0), decibelsOf(1));
        QCOMPARE(peakDb(1), 0.0);
        QCOMPARE(peakDb(mixedChannels), -6.25);
    }

    void staysWithinItsBudget()
    {
        constexpr int budget = 200'000;
        TilePyramid pyramid(record(seededNoise(120 * rate, 8)), budget);
        const auto kept = requestFor({0, 120}, 4000);
        const auto dropped = requestFor({0, 1}, 4000);
        QVERIFY(completePicture(pyramid, kept).complete);
        for (int second = 0; second < 30; ++second) {
            QVERIFY(pyramid.missingTiles(kept).empty());
            QVERIFY(completePicture(pyramid, requestFor({double(second), second + 1.0}, 4000)).complete);
            QCOMPARE_LE(pyramid.usedBytes(), budget);
        }
        QCOMPARE_GT(pyramid.usedBytes(), budget * 9 / 10);
        QVERIFY(!pyramid.missingTiles(dropped).empty());
    }

    void survivesOddRecordings()
    {
        TilePyramid tiny(record({float(qQNaN()), float(qInf()), 1e30f}));
        const auto picture = completePicture(tiny, requestFor({0, 1}, 10));
        QVERIFY(picture.complete);
        QVERIFY(picture.at(0, 0) != noLevel && picture.at(1, 0) == noLevel);
        QVERIFY(tiny.missingTiles(requestFor({5, 6}, 10)).empty());
        QVERIFY(tiny.picture({}).complete);
    }
};

CALLTUNE_TEST(TilePyramidTest)
#include "tile_pyramid_test.moc"

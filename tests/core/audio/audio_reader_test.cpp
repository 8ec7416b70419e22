#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

using namespace calltune;
using namespace calltune::test;

namespace {

constexpr int wav16 = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int flac16 = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
constexpr int aiff16 = SF_FORMAT_AIFF | SF_FORMAT_PCM_16;
constexpr int rf64 = SF_FORMAT_RF64 | SF_FORMAT_PCM_24;
constexpr int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int opus = SF_FORMAT_OGG | SF_FORMAT_OPUS;
constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

constexpr int sweepRate = 24000;
constexpr int sweepFrames = 12 * sweepRate + 17;

/// A sweep with bursts of noise: no two places are alike, and encoders vary their bit rate. It opens with noise, so a
/// length guessed from the first MP3 frame is too short.
Samples noisySweep(int channels = 1)
{
    std::mt19937 random(7);
    std::uniform_real_distribution<float> noise(-0.3F, 0.3F);
    Samples samples;
    for (int frame = 0; frame < sweepFrames; ++frame) {
        const double seconds = double(frame) / sweepRate;
        for (int channel = 0; channel < channels; ++channel)
            samples.push_back(float(0.4 * std::sin((1500 + 200 * seconds) * seconds + channel)) +
                              (frame % 30000 < 6000 ? noise(random) : 0));
    }
    return samples;
}

QByteArray encodedSweep(int format, int channels = 1, double compression = 0.5)
{
    const Scratch scratch;
    encodeRecording(scratch, "sweep", noisySweep(channels), sweepRate, channels, format, compression);
    return scratch.read("sweep");
}

/// The first channel as libsndfile alone decodes it from start to end.
Samples straightDecode(const QString& path)
{
    SF_INFO info{};
    SNDFILE* file = sf_open(QFile::encodeName(path).data(), SFM_READ, &info);
    Samples interleaved(info.frames * info.channels);
    Samples samples(sf_readf_float(file, interleaved.data(), info.frames));
    sf_close(file);
    for (std::size_t frame = 0; frame < samples.size(); ++frame)
        samples[frame] = interleaved[frame * info.channels];
    return samples;
}

/// Reads anywhere, a short way ahead, and near the end, and compares the first channel with `expected`.
float largestErrorAfterSeeks(const AudioInfo& info, std::span<const float> expected)
{
    std::mt19937 random(11);
    AudioReader reader(info);
    float largest = 0;
    std::int64_t frame = 0;
    for (int round = 0; round < 90; ++round) {
        const auto draw = std::int64_t(random());
        const std::int64_t choices[] = {draw, frame + draw % 50000, info.frames - 1 - draw % 20000};
        frame = choices[round % 3] % info.frames;
        Samples samples(std::min<std::int64_t>(1500, info.frames - frame));
        reader.read(frame, samples, 0);
        largest = std::max(largest, largestDifference(samples, expected.subspan(frame)));
    }
    return largest;
}

/// Lossy decoders round a little differently after a jump.
constexpr float seekTolerance = 1e-4F;

} // namespace

class AudioReaderTest : public QObject
{
    Q_OBJECT

private slots:
    void seeksMatchAStraightDecode_data()
    {
        QTest::addColumn<int>("format");
        QTest::addColumn<int>("channels");
        QTest::addColumn<double>("compression");
        QTest::newRow("WAV") << wav16 << 3 << 0.5;
        QTest::newRow("RF64") << rf64 << 1 << 0.5;
        QTest::newRow("AIFF") << aiff16 << 2 << 0.5;
        QTest::newRow("FLAC") << flac16 << 2 << 0.5;
        QTest::newRow("Vorbis") << vorbis << 2 << 0.5;
        QTest::newRow("Vorbis in few pages") << vorbis << 1 << 1.0;
        QTest::newRow("Opus") << opus << 1 << 0.9;
        QTest::newRow("MP3") << mp3 << 1 << 0.5;
        QTest::newRow("MP3 at a low bit rate") << mp3 << 2 << 0.99;
    }

    void seeksMatchAStraightDecode()
    {
        QFETCH(int, format);
        QFETCH(int, channels);
        QFETCH(double, compression);
        const Scratch scratch;
        const QByteArray bytes = encodedSweep(format, channels, compression);
        const Samples expected = straightDecode(scratch.write("plain", bytes));

        const AudioInfo info = probeAudio(scratch.write("Étang 森/птица.bin", bytes));
        QCOMPARE(info.frames, sweepFrames);
        QCOMPARE(info.rate, sweepRate);
        QCOMPARE(info.channels, channels);
        QCOMPARE(info.warning, QString());
        QCOMPARE(std::ssize(expected), sweepFrames);
        QCOMPARE_LT(largestDifference(readWhole(info, 0), expected), seekTolerance);
        QCOMPARE_LT(largestErrorAfterSeeks(info, expected), seekTolerance);
    }

    void cutFilePlaysWhatIsThere_data()
    {
        QTest::addColumn<int>("format");
        QTest::newRow("WAV") << wav16;
        QTest::newRow("RF64") << rf64;
        QTest::newRow("AIFF") << aiff16;
        QTest::newRow("FLAC") << flac16;
        QTest::newRow("Vorbis") << vorbis;
        QTest::newRow("Opus") << opus;
        QTest::newRow("MP3") << mp3;
    }

    void cutFilePlaysWhatIsThere()
    {
        QFETCH(int, format);
        const Scratch scratch;
        const QByteArray bytes = encodedSweep(format);
        const AudioInfo info = probeAudio(scratch.write("cut", bytes.first(bytes.size() * 7 / 10 + 1)));
        QVERIFY2(info.warning.contains("cut short"), qPrintable(info.warning));
        QCOMPARE_GT(info.frames, sweepFrames * 0.45);
        QCOMPARE_LT(info.frames, sweepFrames * 0.8);
        QCOMPARE_LT(largestErrorAfterSeeks(info, straightDecode(scratch.write("whole", bytes))), seekTolerance);
    }

    void mp3WithoutXingHeaderKeepsItsLength()
    {
        const Scratch scratch;
        QByteArray bytes = encodedSweep(mp3);
        QVERIFY(bytes.contains("Xing"));
        bytes.replace(bytes.indexOf("Xing"), 4, QByteArray(4, '\0'));
        const AudioInfo info = probeAudio(scratch.write("bare.mp3", QByteArray(100, '\0') + bytes));
        QCOMPARE_GE(info.frames, sweepFrames);
        QCOMPARE_LT(info.frames, sweepFrames + 4000);
        QCOMPARE(info.warning, QString());
        QCOMPARE_LT(largestErrorAfterSeeks(info, readWhole(info)), seekTolerance);
    }

    void joinedMp3PlaysBothParts()
    {
        const Scratch scratch;
        const AudioInfo info = probeAudio(scratch.write("joined.mp3", encodedSweep(mp3).repeated(2)));
        QCOMPARE_GE(info.frames, 2 * sweepFrames);
        QCOMPARE_LT(largestErrorAfterSeeks(info, readWhole(info)), seekTolerance);
    }

    void unfinishedWavIsRecovered_data()
    {
        QTest::addColumn<int>("format");
        QTest::addColumn<QByteArray>("size");
        QTest::newRow("no size") << wav16 << QByteArray(4, '\0');
        QTest::newRow("no size, 24 bits") << (SF_FORMAT_WAVEX | SF_FORMAT_PCM_24) << QByteArray(4, '\0');
        QTest::newRow("an early size") << wav16 << QByteArray("\0\x10\0\0", 4);
        QTest::newRow("streamed") << wav16 << QByteArray(4, '\xff');
    }

    void unfinishedWavIsRecovered()
    {
        QFETCH(int, format);
        QFETCH(QByteArray, size);
        const Scratch scratch;
        QByteArray bytes = encodedSweep(format, 2);
        const Samples expected = straightDecode(scratch.write("whole.wav", bytes));
        bytes.replace(4, 4, size).replace(bytes.indexOf("data") + 4, 4, size);
        const AudioInfo info = probeAudio(scratch.write("unfinished.wav", bytes));
        QCOMPARE(info.frames, sweepFrames);
        QVERIFY(info.warning.contains("recovered"));
        QCOMPARE(largestErrorAfterSeeks(info, expected), 0.0F);
    }

    void metadataAfterTheSamplesIsNotSound()
    {
        const Scratch scratch;
        const QByteArray chunk = QByteArray("guan\0\x20\0\0", 8) + QByteArray(0x2000, 'x');
        const AudioInfo info = probeAudio(scratch.write("tagged.wav", encodedSweep(wav16) + chunk));
        QCOMPARE(info.frames, sweepFrames);
        QCOMPARE(info.warning, QString());
    }

    void statedLengthIsNotTrusted()
    {
        const Scratch scratch;
        for (const char filler : {'\0', '\xff'}) {
            // The low 32 bits of the length in FLAC's STREAMINFO.
            const QByteArray bytes = encodedSweep(flac16).replace(22, 4, QByteArray(4, filler));
            QCOMPARE(probeAudio(scratch.write("odd.flac", bytes)).frames, sweepFrames);
        }
    }

    void soundAfterDamageKeepsItsTime()
    {
        const Scratch scratch;
        for (const int format : {flac16, vorbis}) {
            QByteArray bytes = encodedSweep(format);
            const Samples expected = straightDecode(scratch.write("whole", bytes));
            bytes.replace(bytes.size() / 3, 500, QByteArray(500, '\0'));
            const Samples samples = readWhole(probeAudio(scratch.write("damaged", bytes)));
            QCOMPARE(samples.size(), expected.size());
            QCOMPARE_LT(largestDifference(std::span(samples).last(sweepRate), std::span(expected).last(sweepRate)),
                        seekTolerance);
        }
    }

    void choosesMixesAndPads()
    {
        const Scratch scratch;
        const Samples stereo{1, 0, NAN, 0.5, 0.25, -INFINITY, 3e38F, 3e38F, 2, 4};
        AudioReader reader(probeAudio(encodeRecording(scratch, "a.wav", stereo, 8000, 2)));
        const auto read = [&](std::int64_t first, int count, int channel) {
            Samples samples(count, 9);
            reader.read(first, samples, channel);
            return samples;
        };
        QCOMPARE(read(-2, 8, 0), (Samples{0, 0, 1, 0, 0.25, 0, 2, 0}));
        QCOMPARE(read(1, 2, 1), (Samples{0.5, 0}));
        QCOMPARE(read(0, 5, mixedChannels), (Samples{0.5, 0.25, 0.125, 0, 3}));
        QCOMPARE(read(4, 1, 7), Samples{3});
        QCOMPARE(read(-9, 2, 0), (Samples{0, 0}));
        QCOMPARE(read(99, 2, 0), (Samples{0, 0}));
    }

    void refusalNamesFileAndCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("pika.amr") << QByteArray("#!AMR\n").leftJustified(200, '<') << "AMR format";
        QTest::newRow("phone.mp3") << QByteArray("\0\0\0\x20"
                                                 "ftypM4A ",
                                                 12)
                                          .leftJustified(200, '\0')
                                   << "M4A";
        QTest::newRow("radio.aac") << QByteArray("\xff\xf1\x50\x80").leftJustified(200, '\0') << "AAC format";
        QTest::newRow("page.mp3") << QByteArray("<html>Not found</html>") << "no MP3 frames";
        QTest::newRow("page.wav") << QByteArray("<html>Not found</html>") << "cannot be read as a recording";
        QTest::newRow("start.ogg") << encodedSweep(vorbis).first(100) << "headers are damaged";
        QTest::newRow("header.wav") << encodedSweep(wav16).first(44) << "no samples";
        QTest::newRow("rate.wav") << encodedSweep(wav16).replace(27, 1, "d") << "states a rate";
        QTest::newRow("nothing.wav") << QByteArray() << "is empty";
    }

    void refusalNamesFileAndCause()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const Scratch scratch;
        const QString path = scratch.write(QTest::currentDataTag(), bytes);
        QVERIFY(isAudioFileName(path.toUpper()));
        const QString message = errorOf([&] { probeAudio(path); });
        QVERIFY2(message.startsWith(path) && message.contains(cause), qPrintable(message));
    }

    void survivesAFileThatChanges()
    {
        const Scratch scratch;
        const AudioInfo info = probeAudio(scratch.write("a.wav", encodedSweep(wav16)));
        AudioReader reader(info);
        QVERIFY(QFile::resize(info.path, 1000));
        Samples samples(100, 9);
        reader.read(sweepRate, samples);
        QCOMPARE(samples, Samples(100, 0));

        scratch.write("a.wav", encodedSweep(wav16, 2));
        QVERIFY(errorOf([&] { AudioReader{info}; }).contains("has changed"));
        QVERIFY(errorOf([&] { probeAudio(scratch.path("gone.wav")); }).contains("does not exist"));
    }

    void scanCanBeCancelled()
    {
        const Scratch scratch;
        std::stop_source stop;
        const Task task{stop.get_token(), [&](const QString&, double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, probeAudio(scratch.write("a.mp3", encodedSweep(mp3)), task));
    }
};

CALLTUNE_TEST(AudioReaderTest)
#include "audio_reader_test.moc"

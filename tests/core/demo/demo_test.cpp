#include "core/audio/audio_reader.h"
#include "core/audio/clock_time.h"
#include "core/demo/demo.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

class DemoTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QVERIFY(!hasDemo(m_scratch.path()));
        m_files = writeDemo(m_scratch.path());
        QVERIFY(hasDemo(m_scratch.path()));
        QVERIFY(m_scratch.read("README.txt").contains("synthetic"));
    }

    void recordingsMatchTheTables()
    {
        for (const auto& [audio, runs, count] :
             {std::tuple(m_files.audio, m_files.runs, 12), std::tuple(m_files.targetAudio, m_files.targetRuns, 4)}) {
            QCOMPARE(QDir(audio).entryList(QDir::Files).size(), count);
            for (const QString& run : runs) {
                const auto rows = rowsOf(run);
                QCOMPARE(rows.size(), 200 * count);
                for (int row = 0; row < rows.size(); row += 200) {
                    const AudioInfo info = probeAudio(QDir(audio).filePath(rows[row][0]));
                    QCOMPARE(info.seconds(), rows[row + 199][2].toDouble());
                    QCOMPARE(info.warning, QString());
                    QVERIFY(clockTimeOf(info.path));
                }
            }
        }
    }

    void trueFactorsCalibrateAndImproveRanking()
    {
        std::vector<double> factors;
        const QJsonObject recipe = QJsonDocument::fromJson(contentOf(m_files.recipe)).object();
        for (const QByteArrayList& row : rowsOf(m_files.trueFactors)) {
            factors.push_back(row[1].toDouble());
            QCOMPARE(recipe["steps"][0]["factors"][QString(row[0])].toDouble(), factors.back());
        }
        QCOMPARE(factors.size(), 12U);

        const Figures raw = measure(std::vector<double>(factors.size(), 1));
        const Figures corrected = measure(factors);
        QCOMPARE_GT(raw.lwlrap, 0.75);
        QCOMPARE_LT(raw.lwlrap, 0.85);
        QCOMPARE_GT(corrected.lwlrap, raw.lwlrap + 0.1);
        QCOMPARE_GT(raw.calibrationError, 0.05);
        QCOMPARE_LT(corrected.calibrationError, 0.015);
    }

    void someCallsHaveNoLabel()
    {
        const QByteArrayList missing = m_scratch.read("README.txt").split(':').last().trimmed().split('\n');
        QCOMPARE(missing.size(), 6);
        for (const QByteArray& line : missing)
            QVERIFY(!contentOf(m_files.labels).contains(line.trimmed().replace("  ", ",")));
    }

    /// A change to the demo changes this digest. A change of compiler or processor must not.
    void bytesAreTheSameEverywhere()
    {
        QCryptographicHash digest(QCryptographicHash::Md5);
        for (const QString& path : {m_files.labels, m_files.runs[0], m_files.audio + "/ridge_20260401_053000.wav"})
            digest.addData(contentOf(path));
        QCOMPARE(digest.result().toHex(), "4b7111104695d71a85145ffb5be515ef");
    }

    void interruptedDemoIsNotWhole()
    {
        const Scratch scratch;
        scratch.write("README.txt", m_scratch.read("README.txt"));
        std::stop_source stop;
        const Task task{stop.get_token(), [&](const QString&, double done) {
                            if (done > 0)
                                stop.request_stop();
                        }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeDemo(scratch.path(), 2, task));
        QVERIFY(!QFile::exists(scratch.path("README.txt")));
        QVERIFY(!hasDemo(scratch.path()));

        const DemoFiles files = writeDemo(scratch.path(), 2);
        QVERIFY(hasDemo(scratch.path()));
        QVERIFY(contentOf(files.labels) != contentOf(m_files.labels));
        QVERIFY(QFile::remove(files.runs[1]));
        QVERIFY(!hasDemo(scratch.path()));
    }

    void leavesOtherFilesAlone()
    {
        for (const char* name : {"README.txt", "tuning/labels.csv"}) {
            const Scratch scratch;
            const QString path = scratch.write(name, "mine");
            QVERIFY(errorOf([&] { writeDemo(scratch.path()); }).startsWith(path));
            QCOMPARE(scratch.read(name), "mine");
        }
    }

private:
    struct Figures {
        double lwlrap = 0;
        double calibrationError = 0; ///< The mean gap between score and truth, over tenths of each species' range.
    };

    static QByteArray contentOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static QList<QByteArrayList> rowsOf(const QString& path)
    {
        QList<QByteArrayList> rows;
        for (const QByteArray& line : contentOf(path).trimmed().split('\n').mid(1))
            rows << line.split(',');
        return rows;
    }

    /// Scores the mean of the two models, with these factors on its odds.
    Figures measure(const std::vector<double>& factors) const
    {
        const auto first = rowsOf(m_files.runs[0]);
        const auto second = rowsOf(m_files.runs[1]);
        const auto labels = rowsOf(m_files.labels);
        const auto species = rowsOf(m_files.trueFactors);
        Figures figures;
        int positives = 0;
        std::map<std::pair<int, int>, double> gaps;
        for (int row = 0; row < first.size(); ++row) {
            std::vector<double> scores;
            std::vector<double> presentScores;
            for (int column = 0; column < species.size(); ++column) {
                const double mean = (first[row][3 + column].toDouble() + second[row][3 + column].toDouble()) / 2;
                const double score = factors[column] * mean / (1 - mean + factors[column] * mean);
                const bool isPresent = std::ranges::any_of(labels, [&](const QByteArrayList& label) {
                    const double centre = label[0] == first[row][0] ? first[row][1].toDouble() + 0.15 : -1;
                    return label[5] == species[column][0] && label[1].toDouble() <= centre &&
                           centre <= label[2].toDouble();
                });
                scores.push_back(score);
                if (isPresent)
                    presentScores.push_back(score);
                gaps[{column, int(score * 10)}] += score - isPresent;
            }
            for (const double score : presentScores) {
                const auto atLeast = [score](double other) { return other >= score; };
                figures.lwlrap += double(std::ranges::count_if(presentScores, atLeast)) /
                                  double(std::ranges::count_if(scores, atLeast));
                ++positives;
            }
        }
        figures.lwlrap /= positives;
        for (const auto& [bin, gap] : gaps)
            figures.calibrationError += std::abs(gap) / double(first.size() * species.size());
        return figures;
    }

    Scratch m_scratch;
    DemoFiles m_files;
};

CALLTUNE_TEST(DemoTest)
#include "demo_test.moc"

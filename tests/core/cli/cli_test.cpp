#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace calltune::test;

class CliTest : public QObject
{
    Q_OBJECT

    /// Runs the real program in the scratch folder. Returns its exit status, or -1 if it crashed.
    int run(const QString& words)
    {
        m_process.setWorkingDirectory(m_scratch.path());
        m_process.start(CALLTUNE_CLI, words.split(' ', Qt::SkipEmptyParts));
        return m_process.waitForFinished() && m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode()
                                                                                             : -1;
    }
    QJsonDocument printedJson() { return QJsonDocument::fromJson(m_process.readAllStandardOutput()); }

    Scratch m_scratch;
    QProcess m_process;

private slots:
    void initTestCase()
    {
        m_scratch.write("é.csv", "id,owl,jay\na,0.75,0.5\nb,0.5,0.25\nc,0,0\n");
        m_scratch.write("truth.csv", "id,birds\na,owl\nb,jay\n");
        m_scratch.write("bad.csv", "id,owl\na,x\nb,1\n");
        m_scratch.write(
            "odds.json",
            R"({"format": "calltune-recipe", "version": 1, "steps": [{"step": "odds", "factors": {"jay": 3}}]})");
        m_scratch.write("typo.json", m_scratch.read("odds.json").replace("jay", "jya"));
    }

    void failsWithAStatusAndACause_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("info --scores none.csv") << 1 << "none.csv: does not exist";
        QTest::newRow("info --json --scores bad.csv") << 1 << R"(bad.csv, line 2, column "owl")";
        QTest::newRow("info --scores é.csv --recipe typo.json") << 1 << "jya";
        QTest::newRow("apply --scores é.csv -o é.csv") << 1 << "is one of the inputs";
        QTest::newRow("apply --scores é.csv -o none/out.csv") << 1 << "cannot be written";
        QTest::newRow("score --scores é.csv") << 2 << "--labels";
        QTest::newRow("score --scores é.csv --labels truth.csv --metric best") << 2 << "best";
        QTest::newRow("info --scores é.csv --hop -1") << 2 << "--hop";
        QTest::newRow("info --scores é.csv --column colour=owl") << 2 << "The roles are";
    }
    void failsWithAStatusAndACause()
    {
        QFETCH(QString, cause);
        QTEST(run(QTest::currentDataTag()), "status");
        CALLTUNE_CONTAINS(m_process.readAllStandardError(), cause);
        QCOMPARE(m_process.readAllStandardOutput(), "");
    }

    void printsOneJsonObjectAndNotesApart()
    {
        QCOMPARE(run("info --json --scores é.csv --labels truth.csv"), 0);
        const QJsonDocument info = printedJson();
        QCOMPARE(info["scores"][0]["cells"], 6);
        QCOMPARE(info["labels"]["events"], 2);
        CALLTUNE_CONTAINS(m_process.readAllStandardError(), "note: 1 recording with scores but no labels");

        QCOMPARE(run("score --json --scores é.csv --labels truth.csv --metric lwlrap"), 0);
        QCOMPARE(printedJson()["metrics"]["lwlrap"], 0.75);
        QCOMPARE(run("curve --json --scores é.csv --labels truth.csv --class jay --metric lwlrap --factors 4,1,3"), 0);
        QCOMPARE(printedJson()["values"].toArray(), QJsonArray({0.75, 0.75, 0.5}));
    }

    void appliesARecipe()
    {
        QCOMPARE(run("apply --scores é.csv --recipe odds.json -o out.csv"), 0);
        QCOMPARE(m_scratch.read("out.csv"), "id,owl,jay\na,0.75,0.75\nb,0.5,0.5\nc,0,0\n");
    }

    void goesFromASampleToTheDetectionsThatPass()
    {
        QByteArray scores = "file,start,end,class,score\na,0,3,jay,0.9\n";
        for (int index = 0; index < 80; ++index)
            scores += QString("a,%1,%2,owl,%3\n").arg(3 * index).arg(3 * index + 3).arg(0.105 + index / 100.0).toUtf8();
        m_scratch.write("list.csv", scores);
        QCOMPARE(run("sample --scores list.csv --class owl --count 32 -o sample.csv --json"), 0);
        QCOMPARE(printedJson()["classes"]["owl"]["population"].toInt(), 80);
        QByteArrayList lines = m_scratch.read("sample.csv").trimmed().split('\n');
        QCOMPARE(lines.size(), 33);
        for (QByteArray& line : lines)
            line.replace(",,", line.split(',')[4].toDouble() > 0.4 ? ",right," : ",wrong,");
        m_scratch.write("sample.csv", lines.join('\n'));

        QCOMPARE(run("verdicts --scores list.csv --labels sample.csv -o verdicts.csv"), 0);
        QCOMPARE(run("score --scores list.csv --labels verdicts.csv --json"), 0);
        const QJsonObject metrics = printedJson()["metrics"].toObject();
        QVERIFY(metrics["precision"] == 1 && !metrics.contains("recall"));
        QCOMPARE(run("fit --scores list.csv --labels verdicts.csv --method precision -o owl.json"), 0);
        QCOMPARE(run("apply --scores list.csv --recipe owl.json --format detections -o passed.csv --json"), 0);
        QCOMPARE(printedJson()["left_out"].toArray(), QJsonArray{"jay"});
        QCOMPARE(run("season --scores list.csv --recipe owl.json --json"), 0);
        QCOMPARE(printedJson()["classes"].toObject().keys(), QStringList{"owl"});
        QCOMPARE(run("season --scores list.csv --recipe owl.json --without-threshold --json"), 0);
        QCOMPARE(printedJson()["classes"].toObject().size(), 2);
        QCOMPARE(run("apply --scores list.csv --only-confirmed -o passed.csv"), 2);
    }

    void aFailedWriteLeavesTheOldFile()
    {
#ifdef Q_OS_UNIX
        m_scratch.write("full/out.csv", "old");
        m_process.setChildProcessModifier([] {
            const rlimit limit{16, 16};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        const int status = run("apply --scores é.csv -o full/out.csv");
        m_process.setChildProcessModifier({});
        QCOMPARE(status, 1);
        CALLTUNE_CONTAINS(m_process.readAllStandardError(), "Nothing was replaced");
        QCOMPARE(m_scratch.read("full/out.csv"), "old");
        QCOMPARE(QDir(m_scratch.path("full")).entryList(QDir::Files | QDir::Hidden), QStringList{"out.csv"});
#else
        QSKIP("Needs a limit on the size of files.");
#endif
    }
};

CALLTUNE_TEST(CliTest)
#include "cli_test.moc"

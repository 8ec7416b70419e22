#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QStandardPaths>
#include <QTest>

#include <random>

using namespace calltune::test;

/// Runs the lines of docs/sharding.md as they stand there.
class ShardingTest : public QObject
{
    Q_OBJECT

    static ProgramResult runShell(const Scratch& scratch, const QString& lines)
    {
        return runIn(scratch.path(), "bash",
                     {"-ec", "PATH=$0:$PATH\n" + lines, QCoreApplication::applicationDirPath()});
    }

private slots:
    void givesTheResultOfOneRun_data()
    {
        QTest::addColumn<bool>("isList");
        QTest::addColumn<bool>("usesSlurm");
        QTest::newRow("frames with parallel") << false << false;
        QTest::newRow("detections with parallel") << true << false;
        QTest::newRow("frames with Slurm") << false << true;
    }
    void givesTheResultOfOneRun()
    {
        QFETCH(bool, isList);
        QFETCH(bool, usesSlurm);
        if (QStandardPaths::findExecutable(usesSlurm ? "bash" : "parallel").isEmpty())
            QSKIP("Needs bash and GNU parallel.");
        const Scratch scratch;
        std::mt19937 random(5);
        for (int recording = 0; recording < 230; ++recording) {
            QString text = isList ? "Start (s),End (s),Common name,Confidence\n" : "onset,offset,owl,jay\n";
            for (int start = 0; start < 30; start += 3) {
                const auto score = [&] { return double(100 + random() % 900) / 1000; };
                const QString window = QString("%1,%2,").arg(start).arg(start + 3);
                if (!isList)
                    text += window + QString("%1,%2\n").arg(score()).arg(score());
                else if (random() % 3 == 0)
                    text += window + QString("%1,%2\n").arg(random() % 2 == 0 ? "owl" : "jay").arg(score());
            }
            scratch.write(QString("scores/site %1/night%2.csv").arg(recording % 3).arg(recording), text.toUtf8());
        }
        scratch.write("recipe.json", R"({"format": "calltune-recipe", "version": 1, "steps": [
            {"step": "smooth", "weights": [1, 2, 1]}, {"step": "boost"}, {"step": "odds", "factors": {"owl": 3}}]})");

        QFile page(sourcePath("docs/sharding.md"));
        QVERIFY(page.open(QIODevice::ReadOnly));
        QStringList blocks;
        for (const QString& part : QString(page.readAll()).split("```sh\n").mid(1))
            blocks << part.section("```", 0, 0);
        QCOMPARE(blocks.size(), 5);
        // Stands in for the scheduler: it runs the script once for each index, which it gives as Slurm does.
        const QString sbatch =
            R"sh(sbatch() { for i in $(seq 0 "${2##*-}"); do SLURM_ARRAY_TASK_ID=$i sh "$3"; done; })sh";
        scratch.write("shard.sh", blocks[1].toUtf8());
        const ProgramResult shards =
            runShell(scratch, QStringList{sbatch, blocks[0], blocks[usesSlurm ? 3 : 2], blocks[4]}.join('\n'));
        QVERIFY2(shards.status == 0, qPrintable(shards.messages));
        QCOMPARE(QDir(scratch.path("shards")).entryList({"*.list"}).size(), 3);

        runCliIn(scratch.path(), "apply --scores scores --recipe recipe.json -o whole.csv");
        runCliIn(scratch.path(), "segments --scores scores --recipe recipe.json --high 0.7 --low 0.3 -o all.csv");
        QVERIFY(scratch.read("whole.csv").size() > 10'000 && scratch.read("all.csv").size() > 10'000);
        QCOMPARE(scratch.read("calibrated.csv"), scratch.read("whole.csv"));
        QCOMPARE(scratch.read("segments.csv"), scratch.read("all.csv"));
    }
};

CALLTUNE_TEST(ShardingTest)
#include "sharding_test.moc"

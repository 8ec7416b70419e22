#include "core/base/memory.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace calltune;

class MemoryTest : public QObject
{
    Q_OBJECT

    static void put(const QTemporaryDir& root, const QString& name, const QByteArray& text)
    {
        QVERIFY(QDir().mkpath(QFileInfo(root.filePath(name)).path()));
        QFile file(root.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text);
    }

private slots:
    void theTightestLimitCounts()
    {
        const QTemporaryDir root;
        QVERIFY(std::isinf(availableMemory(root.path())));
        put(root, "proc/meminfo", "MemTotal:  9000 kB\nMemAvailable:    700 kB\nSwapFree:   300 kB\n");
        QCOMPARE(availableMemory(root.path()), 1'024'000);

        put(root, "proc/self/status", "Name:\tx\nVmSize:\t  100 kB\nVmData:\t  50 kB\n");
        put(root, "proc/self/limits",
            "Max data size  unlimited  unlimited  bytes\nMax address space  1002400  unlimited  bytes\n");
        QCOMPARE(availableMemory(root.path()), 900'000);

        put(root, "proc/self/cgroup", "4:memory:/job\n0::/user/job\n");
        put(root, "sys/fs/cgroup/user/job/memory.max", "max\n");
        put(root, "sys/fs/cgroup/user/job/memory.stat", "anon 1000\n");
        put(root, "sys/fs/cgroup/user/memory.max", "800000\n");
        put(root, "sys/fs/cgroup/user/memory.stat", "anon 100000\nfile 600000\nshmem 5000\n");
        QCOMPARE(availableMemory(root.path()), 695'000);

        put(root, "sys/fs/cgroup/memory/job/memory.limit_in_bytes", "500000\n");
        put(root, "sys/fs/cgroup/memory/job/memory.stat", "rss 1\ntotal_rss 200000\ntotal_rss_huge 7\n");
        QCOMPARE(availableMemory(root.path()), 300'000);
    }

    void aTableThatCannotFitIsRefusedAtItsStart()
    {
#ifndef Q_OS_LINUX
        QSKIP("Only Linux tells how much memory is left.");
#endif
        // The rest of the file is a hole, which takes no room on the disk and would be an error if it were reached.
        const QTemporaryDir folder;
        QByteArray text = "row_id,owl,wren\n";
        for (int row = 1; row < 60'000; ++row)
            text += "a_" + QByteArray::number(5 * row) + ",0.5,0.25\n";
        put(folder, "scores.csv", text);
        QVERIFY(QFile::resize(folder.filePath("scores.csv"), 2'000'000'000));

        QProcess process;
        process.start("sh", {"-c", R"(ulimit -d 2000000 && exec "$0" info --scores "$1")", CALLTUNE_CLI,
                             folder.filePath("scores.csv")});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 1);
        const QByteArray message = process.readAllStandardError();
        QVERIFY2(message.contains("Reading scores.csv needs about") && message.contains("GB more memory"), message);
    }
};

CALLTUNE_TEST(MemoryTest)
#include "memory_test.moc"

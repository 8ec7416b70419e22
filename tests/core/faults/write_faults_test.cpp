#include "core/exports/export.h"
#include "core/exports/segments/segment_export.h"
#include "core/fit/fit_tables.h"
#include "core/fit/probes.h"
#include "core/project/draft.h"
#include "core/segments/queues.h"
#include "tests/support/faults.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QRegularExpression>
#include <QTest>

#include <atomic>
#include <random>

using namespace calltune;
using namespace calltune::test;

/// Every way to write, against every way for that to fail.
class WriteFaultsTest : public QObject
{
    Q_OBJECT

    using Writer = std::function<void(const QString& path, const Task& task)>;

    QMap<QString, Writer> writers() const
    {
        const ScoreTable& table = m_workspace.runs(Set::Tuning).front().table;
        QMap<QString, Writer> all{
            {"recipe", [](const QString& path, const Task&) { Recipe().save(path); }},
            {"factors", [&](const QString& path, const Task&) { writeFactorTable(path, table, 0.5); }},
            {"probes", [this](const QString& path, const Task& task) { writeProbes(m_workspace, {path}, task); }},
            {"project", [this](const QString& path, const Task&) { ProjectFile().save({m_survey.inputs}, path); }}};
        for (const ExportFormat* format : exportFormats()) {
            all[QString("scores as ") + format->name] = [this, format](const QString& path, const Task& task) {
                exportScores(m_workspace, {}, {.path = path, .format = format}, task);
            };
        }
        for (const SegmentFormat* format : segmentFormats()) {
            all[QString("segments as ") + format->name] = [this, &table, format](const QString& path,
                                                                                 const Task& task) {
                SegmentJob{m_workspace, segmentSourceOf(m_workspace, table, {}), {path, format}, task}.write();
            };
        }
        return all;
    }

    void addWriters() const
    {
        QTest::addColumn<QString>("name");
        for (const QString& name : writers().keys())
            QTest::newRow(qPrintable(name)) << name;
    }

    /// Has the writer of this row write once, and puts other bytes in its files. Returns what it had written.
    FolderContents writeEarlier(const Scratch& scratch) const
    {
        writers()[QTest::currentDataTag()](scratch.path("out"), {});
        FolderContents whole = contentsOf(scratch.path());
        for (const QString& name : whole.keys()) {
            // The form for the probes' scores is the user's once it is there.
            if (!name.endsWith("probe_scores.csv"))
                scratch.write(name, "earlier");
        }
        return whole;
    }

    const QRegularExpression m_formula{"(^|[,\t])\"?[=@+]", QRegularExpression::MultilineOption};
    Survey m_survey;
    Workspace m_workspace;

private slots:
    void initTestCase()
    {
        if (!canCauseFaults())
            QSKIP("Needs Linux.");
        std::mt19937 random(3);
        QString scores = "filename,start,end,=owl(),@jay,+wren\n";
        for (int row = 0; row < 400; ++row) {
            scores += QString("=site%1,%2,%3").arg(row / 100).arg(row % 100 * 5).arg(row % 100 * 5 + 5);
            for (int column = 0; column < 3; ++column)
                scores += QString(",%1").arg(double(random() % 1000) / 1000);
            scores += '\n';
        }
        m_survey.addScores(scores.toUtf8());
        m_survey.addLabels("filename,start,end,label\n=site0,0,5,=owl()\n=site1,0,5,@jay\n");
        m_workspace = m_survey.load();
    }

    void aFullDiskLeavesWhatWasThere_data() { addWriters(); }
    void aFullDiskLeavesWhatWasThere()
    {
        QFETCH(QString, name);
        const Scratch scratch;
        const FolderContents whole = writeEarlier(scratch);
        const FolderContents before = contentsOf(scratch.path());
        const qint64 largest = std::ranges::max(whole.values(), {}, &QByteArray::size).size();
        for (const qint64 room : {qint64(0), largest / 2, largest - 1}) {
            const QString error = errorOf([&] {
                const FullDisk full(room);
                writers()[name](scratch.path("out"), {});
            });
            CALLTUNE_CONTAINS(error, "cannot be written");
            QCOMPARE(contentsOf(scratch.path()), before);
        }
    }

    void aReadOnlyFolderIsNamed_data() { addWriters(); }
    void aReadOnlyFolderIsNamed()
    {
        QFETCH(QString, name);
        const Scratch scratch;
        const ReadOnlyFolder readOnly(scratch.path());
        CALLTUNE_CONTAINS(errorOf([&] { writers()[name](scratch.path("out"), {}); }), scratch.path("out"));
        QVERIFY(QDir(scratch.path()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
    }

    void aCancelLeavesAllOrNothing_data() { addWriters(); }
    void aCancelLeavesAllOrNothing()
    {
        QFETCH(QString, name);
        const Scratch scratch;
        const QStringList files = writeEarlier(scratch).keys();
        const FolderContents before = contentsOf(scratch.path());
        for (int point = 0;; ++point) {
            std::stop_source stop;
            std::atomic<int> reports = 0;
            const Task task{stop.get_token(), [&](const QString&, double) {
                                if (++reports >= point)
                                    stop.request_stop();
                            }};
            if (point == 0)
                stop.request_stop();
            try {
                writers()[name](scratch.path("out"), task);
                break;
            } catch (const Cancelled&) {
                QCOMPARE(contentsOf(scratch.path()), before);
            }
        }
        QCOMPARE(contentsOf(scratch.path()).keys(), files);
        QVERIFY(!contentsOf(scratch.path()).values().contains("earlier"));
    }

    void tablesForPeopleHoldNoFormula()
    {
        for (const char* name : {"factors", "scores as detections", "scores as raven", "segments as csv",
                                 "segments as raven", "segments as labels", "segments as chunks"}) {
            const Scratch scratch;
            writers()[name](scratch.path("out.csv"), {});
            const FolderContents files = contentsOf(scratch.path());
            const QString text = files.value("out.csv", files.value("out.csv/chunks.csv"));
            CALLTUNE_CONTAINS(text, "'=");
            QVERIFY2(!text.contains(m_formula), name);
        }
    }

    void reportsHoldNoFormula()
    {
        for (const char* command :
             {"season -o", "season --layout wide -o", "score --sites name:1 --by site --by-csv"}) {
            const QString words = QString(command) + " report.csv --scores scores.csv --labels labels.csv";
            const ProgramResult result = runCliIn(m_survey.path(), words);
            QVERIFY2(result.status == 0, qPrintable(result.messages));
            const QString text = m_survey.read("report.csv");
            CALLTUNE_CONTAINS(text, "'=");
            QVERIFY2(!text.contains(m_formula), command);
        }
    }

    void aDraftOutlastsAFullDisk()
    {
        const Scratch scratch;
        Project project{m_survey.inputs};
        const auto judge = [&](const char* recording) { project.annotations[recording] << Annotation{"owl", {0, 5}}; };
        {
            Draft draft(scratch.path("work.draft"));
            judge("first");
            draft.write({}, project);
            judge("second");
            const FullDisk full(QFileInfo(draft.path()).size() + 20);
            CALLTUNE_CONTAINS(errorOf([&] { draft.write({}, project); }), "cannot be written");
            CALLTUNE_CONTAINS(errorOf([&] { draft.write({}, project); }), "cannot be written");
        }
        const FullDisk full(0);
        QCOMPARE(abandonedWork(scratch.path()).value(0).project.annotations.keys(), QStringList{"first"});
    }
};

CALLTUNE_TEST(WriteFaultsTest)
#include "write_faults_test.moc"

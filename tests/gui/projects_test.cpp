#include "app/gui/dialogs/export_dialog.h"
#include "app/gui/project/recovery_dialog.h"
#include "app/gui/project/relocation_dialog.h"
#include "tests/gui/window_driver.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonDocument>
#include <QTreeWidget>

using namespace calltune;
using namespace calltune::test;

/// Moving, changing, sharing and recovering projects, through the real window.
class ProjectsTest : public QObject
{
    Q_OBJECT

    static void reject(WindowDriver& user, const QString& recording)
    {
        user.document().annotate("Wrong", recording,
                                 {{"owl", {0, 5}, Presence::Absent, Annotation::Kind::QueuedVerdict}});
    }

    static qsizetype draftsIn(const Scratch& scratch)
    {
        return QDir(scratch.path("drafts")).entryList({"*.draft"}).size();
    }

private slots:
    void givesTheCommandLineTheSameBytes_data()
    {
        QTest::addColumn<int>("run");
        QTest::newRow("the blend") << -1;
        QTest::newRow("one run") << 1;
    }
    void givesTheCommandLineTheSameBytes()
    {
        QFETCH(int, run);
        const Scratch scratch;
        WindowDriver user;
        user.dropOnly({copyOldProject(scratch)});
        QVERIFY(!user.document().isModified());
        user.document().setView(&View::run, run < 0 ? std::nullopt : std::optional(run));
        user.settle();
        user.drag(user.rowOf("Tawny Owl"), 4);
        reject(user, "dawn2");
        user.exportTo(scratch.path("window.csv"));
        user.trigger("saveProject");

        QCOMPARE(runCliIn(scratch.path(), "apply survey/survey.calltune -o cli.csv").status, 0);
        QCOMPARE(scratch.read("cli.csv"), scratch.read("window.csv"));
        const QByteArray score = runCliIn(scratch.path(), "score survey/survey.calltune --json").output;
        QCOMPARE(QJsonDocument::fromJson(score)["metrics"]["lwlrap"].toDouble(),
                 user.results().labelled()->calibrated.analysis.evaluation().value(lwlrapMetric));
    }

    void locatesWhatHasMoved()
    {
        const Scratch scratch;
        QVERIFY(QFile::rename(copyOldProject(scratch), scratch.path("alone.calltune")));
        QVERIFY(QDir(scratch.path("survey/audio")).removeRecursively());
        WindowDriver user;
        user.dropOnly({scratch.path("alone.calltune")});
        QVERIFY(user.document().isEmpty());
        QCOMPARE(user.find<RelocationDialog>().findChild<QTreeWidget*>()->topLevelItemCount(), 7);
        user.chooseFileNext(scratch.path("survey/big.csv"));
        user.find<QPushButton>("locate").click();
        QCOMPARE(user.find<RelocationDialog>().findChild<QTreeWidget*>()->topLevelItemCount(), 1);
        user.find<QPushButton>("leaveOut").click();
        CALLTUNE_TRY_COMPARE(user.document().project().inputs.list.size(), 6);
        QCOMPARE(user.document().recipe().factor("jay"), 3.506);
        QVERIFY(user.document().isModified());
        user.trigger("saveProject");
        QVERIFY(missingPaths(ProjectFile::read(scratch.path("alone.calltune")).project().inputs).isEmpty());
    }

    void noticesInputsThatChange()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        WindowDriver user;
        user.dropOnly({path});
        reject(user, "dawn2");
        user.trigger("saveProject");
        scratch.write("survey/labels.csv", "filename,start,end,label\ndawn1,0,5,owl\n");

        WindowDriver later;
        later.dropOnly({path});
        CALLTUNE_CONTAINS(later.message().text, "Changed since the project was saved: labels.csv");
        user.activate();
        user.settle();
        CALLTUNE_CONTAINS(user.notice("changedInputs").text, "labels.csv");
        QVERIFY(user.document().workspace()->givenLabels.recordings.size() > 1);
        user.takeRemedy("changedInputs");
        QCOMPARE(user.document().workspace()->givenLabels.recordings.size(), 1);
        QCOMPARE(user.document().annotations().size(), 1);
        QCOMPARE(user.notice("changedInputs").text, QString());
    }

    void joinsTheWorkOfTwoWindows()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        WindowDriver first;
        first.dropOnly({path});
        reject(first, "dawn1");
        WindowDriver second;
        second.dropOnly({path});
        reject(second, "dawn2");
        second.trigger("saveProject");

        first.activate();
        first.settle();
        CALLTUNE_CONTAINS(first.notice("projectFile").text, "another window");
        first.takeRemedy("projectFile");
        QCOMPARE(first.document().annotations().keys(), QStringList({"dawn1", "dawn2"}));
        QVERIFY(!first.document().isModified());
        second.trigger("saveProject");
        QCOMPARE(ProjectFile::read(path).project().annotations.size(), 2);

        // A window whose file has gone holds the only copy.
        QFile::remove(path);
        first.answerNext(QMessageBox::Save);
        QVERIFY(first.window.close());
        QCOMPARE(ProjectFile::read(path).project().annotations.size(), 2);
    }

    void bringsBackWorkThatWasNeverSaved()
    {
        const Scratch scratch;
        copyOldProject(scratch);
        Project left;
        {
            WindowDriver user;
            user.window.projects().keepDrafts(scratch.path("drafts"));
            user.open({scratch.path("survey/big.csv"), scratch.path("survey/labels.csv")});
            QCOMPARE(draftsIn(scratch), 0);
            user.drag(0, 4);
            reject(user, "dawn3");
            left = user.document().project();
        }
        {
            WindowDriver user;
            user.window.projects().keepDrafts(scratch.path("drafts"));
            user.settle();
            CALLTUNE_CONTAINS(user.notice("recovery").text, "big.csv (1 verdict, the recipe)");
            user.takeRemedy("recovery");
            user.accept(user.find<RecoveryDialog>());
            QVERIFY(user.document().project() == left);
            QCOMPARE(user.notice("recovery").text, QString());
            QCOMPARE(draftsIn(scratch), 1);
            user.answerNext(QMessageBox::Discard);
            QVERIFY(user.window.close());
        }
        QVERIFY(QDir(scratch.path("drafts")).isEmpty());
    }

    void savesManyVerdictsWhileTheUserGoesOn()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        WindowDriver user;
        user.dropOnly({path});
        Annotations many;
        for (int index = 0; index < 2000; ++index)
            many["dawn1"] << Annotation{"owl", {index / 1000.0, 5}, Presence::Absent, Annotation::Kind::QueuedVerdict};
        user.document().replaceAnnotations({}, many);
        user.trigger("saveProject");
        QVERIFY(user.document().isModified());
        reject(user, "dawn2");
        user.settle();
        QCOMPARE(ProjectFile::read(path).project().annotations, many);
        QVERIFY(user.document().isModified());

        // Closing waits for the save, and so has nothing to ask.
        user.trigger("saveProject");
        QVERIFY(user.window.close());
        QCOMPARE(ProjectFile::read(path).project().annotations.size(), 2);
    }

    void saysWhenWorkCannotBeKept()
    {
        const Scratch scratch;
        scratch.write("drafts", "in the way");
        WindowDriver user;
        user.window.projects().keepDrafts(scratch.path("drafts"));
        user.dropOnly({copyOldProject(scratch)});
        reject(user, "dawn1");
        CALLTUNE_TRY_VERIFY(user.notice("autosave").text.contains("cannot be written"));
        QFile::remove(scratch.path("drafts"));
        CALLTUNE_TRY_COMPARE(user.notice("autosave").text, QString());
        QCOMPARE(draftsIn(scratch), 1);
        user.trigger("saveProject");
        CALLTUNE_TRY_COMPARE(draftsIn(scratch), 0);
    }
};

CALLTUNE_TEST(ProjectsTest)
#include "projects_test.moc"

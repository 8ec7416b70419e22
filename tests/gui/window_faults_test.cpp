#include "app/gui/dialogs/export_dialog.h"
#include "core/demo/demo.h"
#include "tests/gui/window_driver.h"
#include "tests/support/faults.h"
#include "tests/support/fixtures.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"
#include "widgets/common/panel_tabs.h"

#include <QAbstractItemView>
#include <QLabel>
#include <QMenu>

#include <random>

using namespace calltune;
using namespace calltune::test;

class WindowFaultsTest : public QObject
{
    Q_OBJECT

    static ExportDialog& startExport(WindowDriver& user, const QString& path)
    {
        auto& dialog = user.askToExport(path);
        static_cast<QDialog&>(dialog).accept();
        return dialog;
    }

    /// Every text of the window that Qt would take markup from.
    static QStringList richTextsOf(const QWidget& window)
    {
        QStringList texts;
        for (const QWidget* widget : window.findChildren<QWidget*>())
            texts << widget->toolTip();
        for (const QAction* action : window.findChildren<QAction*>())
            texts << (action->toolTip() == action->iconText() ? QString() : action->toolTip());
        for (const QLabel* label : window.findChildren<QLabel*>())
            texts << (label->textFormat() == Qt::PlainText ? QString() : label->text());
        for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>()) {
            const QAbstractItemModel* model = view->model();
            const int columns = model != nullptr ? model->columnCount() : 0;
            for (int column = 0; column < columns; ++column) {
                texts << model->headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString();
                for (int row = 0; row < model->rowCount(); ++row)
                    texts << model->index(row, column).data(Qt::ToolTipRole).toString();
            }
        }
        return texts;
    }

    Scratch m_folder;
    DemoFiles m_demo;

private slots:
    void initTestCase() { m_demo = writeDemo(m_folder.path("demo")); }

    void aFailedSaveKeepsTheWindowOpen_data()
    {
        QTest::addColumn<bool>("isFull");
        QTest::newRow("a full disk") << true;
        QTest::newRow("a read-only folder") << false;
    }
    void aFailedSaveKeepsTheWindowOpen()
    {
        if (!canCauseFaults())
            QSKIP("Needs Linux.");
        QFETCH(bool, isFull);
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        const FolderContents before = contentsOf(scratch.path());
        WindowDriver user;
        {
            const auto readOnly = isFull ? nullptr : std::make_unique<ReadOnlyFolder>(scratch.path("survey"));
            user.dropOnly({path});
            user.document().annotate("Reject", "dawn1", {{"owl", {0, 5}, Presence::Absent}});
            const auto full = isFull ? std::make_unique<FullDisk>(1000) : nullptr;
            user.answerNext(QMessageBox::Save);
            QVERIFY(!user.window.close());
        }
        CALLTUNE_CONTAINS(user.message().text, "survey.calltune: cannot be written");
        QCOMPARE(contentsOf(scratch.path()), before);
        user.answerNext(QMessageBox::Save);
        QVERIFY(user.window.close());
        QCOMPARE(ProjectFile::read(path).project().annotations.size(), 1);
    }

    void goesOnWhenItsInputsVanish()
    {
        const Scratch scratch;
        WindowDriver user;
        user.dropOnly({copyOldProject(scratch)});
        const QByteArray expected = scratch.read("survey/blend_calibrated.csv");
        scratch.write("survey/big_test.csv", "row_id,owl\nother_5,1\n");
        QFile::remove(scratch.path("survey/small_test.csv"));
        QFile::remove(scratch.path("survey/labels.csv"));
        QDir(scratch.path("survey/audio")).removeRecursively();

        user.document().setView(&View::recording, "dawn2");
        startExport(user, scratch.path("out.csv"));
        CALLTUNE_TRY_COMPARE(scratch.read("out.csv"), expected);
        CALLTUNE_TRY_VERIFY(QApplication::activeModalWidget() == nullptr);
        user.activate();
        user.trigger("saveProject");
        user.settle();
        CALLTUNE_CONTAINS(user.notice("changedInputs").text, "audio (missing), big_test.csv, labels.csv (missing)");
        user.takeRemedy("changedInputs");
        user.find<QDialog>().reject();
        QCOMPARE(user.document().workspace()->runs(Set::Target).size(), 2);
        QCOMPARE(ProjectFile::read(user.document().path()).project().inputs.list.size(), 7);
    }

    void aCancelAtAnyMomentLeavesTheProjectAsItWas()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        WindowDriver user;
        std::mt19937 random(1);
        for (int turn = 0; turn < 12; ++turn) {
            user.dropOnly({path});
            const Project before = user.document().project();
            user.window.projects().open({.paths = {m_folder.path("demo")}});
            QTest::qWait(turn == 0 ? 0 : int(random() % 120));
            const bool wasInTime = user.window.context().activity.canCancel();
            user.window.context().activity.cancel();
            user.settle();
            QCOMPARE(user.document().project() == before, wasInTime);
            QVERIFY(user.results().labelled() != nullptr);
        }
    }

    void closesDuringAnyWork()
    {
        const Scratch scratch;
        std::mt19937 random(2);
        QByteArray whole;
        for (int turn = 0; turn < 9; ++turn) {
            const QString name = QString("%1.csv").arg(turn);
            {
                WindowDriver user;
                user.window.projects().open({.paths = {m_folder.path("demo")}});
                if (turn % 3 != 2)
                    CALLTUNE_TRY_VERIFY(!user.document().isEmpty());
                if (turn % 3 == 0)
                    startExport(user, scratch.path(name));
                if (turn % 3 == 1)
                    QTest::keyClick(&user.window, Qt::Key_F5);
                if (turn == 0) {
                    CALLTUNE_TRY_VERIFY(QFileInfo::exists(scratch.path(name)));
                    whole = scratch.read(name);
                }
                QTest::qWait(int(random() % 30));
                user.answerNext(QMessageBox::Discard);
                QVERIFY(user.window.close());
            }
            for (const QByteArray& bytes : contentsOf(scratch.path()))
                QCOMPARE(bytes, whole);
        }
    }

    void namesStayText()
    {
        const Scratch scratch;
        QByteArray scores = "filename,start,end,<i>owl,<i>jay,R&D\n";
        for (int row = 0; row < 12; ++row)
            scores += QString("<i>dawn%1,%2,%3,0.%4,0.5,0.25\n")
                          .arg(row / 3)
                          .arg(row % 3)
                          .arg(row % 3 + 1)
                          .arg(row + 80)
                          .toUtf8();
        WindowDriver user;
        ImportDialog& summary = user.drop(
            {scratch.write("<i>a.csv", scores), scratch.write("<i>b.csv", scores),
             scratch.write("<i>labels.csv", "filename,start,end,label\n<i>dawn0,0,1,<i>jay\n<i>dawn1,0,1,<i>wren\n"),
             encodeRecording(scratch, "<i>dawn0.wav", sineTone(500, 8000, 3), 8000)});
        QStringList texts = richTextsOf(user.window);
        user.accept(summary);
        user.document().setView(&View::species, "<i>jay");
        user.trigger("takeSnapshot");
        user.saveAs(scratch.path("<i>p.calltune"));
        for (QAction* tab : user.find<PanelTabs>().showActions()) {
            tab->trigger();
            user.settle();
            texts << richTextsOf(user.window);
        }
        for (QMenu* menu : user.window.findChildren<QMenu*>())
            emit menu->aboutToShow();
        user.trigger("exportScores");
        texts << richTextsOf(user.window);
        QVERIFY(texts.filter("&lt;i&gt;").size() > 5);
        QCOMPARE(texts.filter("<i>").join('\n'), QString());
    }
};

CALLTUNE_TEST(WindowFaultsTest)
#include "window_faults_test.moc"

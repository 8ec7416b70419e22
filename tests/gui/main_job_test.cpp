#include "app/gui/dialogs/export_dialog.h"
#include "core/demo/demo.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "widgets/common/controls.h"
#include "widgets/recordings/recording_list.h"
#include "widgets/timeline/timeline.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QTreeWidget>

using namespace calltune;
using namespace calltune::test;

/// Open, see, drag and export, through the real window on the demo.
class MainJobTest : public QObject
{
    Q_OBJECT

    static QByteArray runProgram(const QString& name, const QStringList& arguments, int wantedStatus = 0)
    {
        QProcess process;
        process.start(QDir(QCoreApplication::applicationDirPath()).filePath(name), arguments);
        process.waitForFinished(120'000);
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != wantedStatus)
            qFatal("%s: %s", qPrintable(name), process.readAllStandardError().constData());
        return process.readAllStandardOutput();
    }

    static double lwlrap(WindowDriver& user)
    {
        return user.results().labelled()->calibrated.analysis.evaluation().value(lwlrapMetric);
    }

    static void exportTo(WindowDriver& user, const QString& path, Set set)
    {
        auto& dialog = user.askToExport(path);
        auto* sets = dialog.findChild<QComboBox*>("set");
        QCOMPARE(Set(sets->currentData().toInt()), Set::Target);
        sets->setCurrentIndex(sets->findData(int(set)));
        user.accept(dialog);
    }

    Scratch m_folder;
    DemoFiles m_demo;

private slots:
    void initTestCase() { m_demo = writeDemo(m_folder.path("demo")); }

    void goesFromADropToAnExportThatScoresTheSame()
    {
        WindowDriver user;
        const QAbstractItemModelTester sliders(user.sliders().model());
        const QAbstractItemModelTester recordings(user.find<RecordingList>().model());
        user.open({m_folder.path("demo")});
        const Workspace& workspace = *user.document().workspace();
        QCOMPARE(workspace.runs(Set::Tuning).size(), 2);
        QCOMPARE(workspace.runs(Set::Target).size(), 2);
        QCOMPARE(user.find<RecordingList>().model()->rowCount(), 12);

        auto& timeline = user.find<Timeline>();
        QCOMPARE(timeline.sampleRate(), 32'000);
        QCOMPARE(timeline.visibleSpan(), (Span{0, 60}));
        const QImage before = timeline.grab().toImage();

        const double raw = lwlrap(user);
        const int row = user.rowOf(user.document().displayName(
            user.results().viewed()->raw.analysis.table().classes[user.window.context().lanes.classes().front()]));
        const FactorRow slider = user.slider(row);
        QVERIFY(slider.curve && !slider.isCurveStale);
        user.grab(row);
        user.moveTo(row, slider.curve->bestFactor);
        // In the same frame: no event has been processed since the move.
        QVERIFY(lwlrap(user) > raw);
        QCOMPARE(user.tiles().front().value, metricText(lwlrap(user)));
        QCOMPARE(user.tiles().front().change, changeText(lwlrap(user) - raw));
        QCOMPARE(user.tiles().back().remark, "factors cannot move this");
        user.letGo();
        user.settle();
        QVERIFY(timeline.grab().toImage() != before);
        for (const int other : {0, 3, 7})
            user.drag(other, user.slider(other).curve->bestFactor);

        exportTo(user, m_folder.path("tuned.csv"), Set::Tuning);
        const QByteArray report =
            runProgram("calltune-cli", {"score", "--scores", m_folder.path("tuned.csv"), "--labels", m_demo.labels,
                                        "--metric", "lwlrap", "--json"});
        QCOMPARE(QJsonDocument::fromJson(report)["metrics"]["lwlrap"].toDouble(), lwlrap(user));

        exportTo(user, m_folder.path("target.csv"), Set::Target);
        QVERIFY(user.document().isModified());
        user.chooseFileNext(m_folder.path("recipe.json"));
        user.trigger("saveRecipe");
        QVERIFY(!user.document().isModified());
        runProgram("calltune-cli", {"apply", "--scores", m_demo.targetRuns[0], "--scores", m_demo.targetRuns[1],
                                    "--recipe", m_folder.path("recipe.json"), "-o", m_folder.path("cli.csv")});
        QVERIFY(m_folder.read("target.csv").startsWith("file,start_time,end_time,"));
        QCOMPARE(m_folder.read("target.csv"), m_folder.read("cli.csv"));
    }

    void makesOneUndoStepOfADrag()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        const double raw = lwlrap(user);
        user.grab(0);
        user.moveTo(0, 30);
        user.moveTo(0, 1);
        user.letGo();
        QCOMPARE(user.document().undoStack().count(), 0);
        QVERIFY(!user.document().isModified());

        user.drag(0, 30);
        user.drag(0, 0.1);
        const double tuned = lwlrap(user);
        QCOMPARE(user.document().undoStack().count(), 2);
        QTest::keySequence(&user.window, QKeySequence::Undo);
        QVERIFY(user.slider(0).factor > 20);
        QTest::keySequence(&user.window, QKeySequence::Undo);
        QCOMPARE(lwlrap(user), raw);
        QCOMPARE(user.document().recipe(), Recipe());
        QTest::keySequence(&user.window, QKeySequence("Ctrl+Shift+Z"));
        QTest::keySequence(&user.window, QKeySequence("Ctrl+Shift+Z"));
        QCOMPARE(lwlrap(user), tuned);
    }

    void worksASliderByKeys()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        FactorView& view = user.sliders();
        view.setFocus();
        view.setCurrentIndex(view.model()->index(2, 0));
        const auto type = [&](const QString& text) {
            QTest::keyClick(&view, Qt::Key_Return);
            QTest::keyClicks(view.findChild<QLineEdit*>(), text);
            QTest::keyClick(view.findChild<QLineEdit*>(), Qt::Key_Return);
            user.settle();
        };
        QTest::keyClick(&view, Qt::Key_Right);
        QCOMPARE(user.slider(2).factor, 1.12);
        type("2,5");
        QCOMPARE(user.slider(2).factor, 2.5);
        type("-1");
        QCOMPARE(user.slider(2).factor, 2.5);
        QVERIFY(user.message().text.contains("\"-1\" is no factor"));

        const QList<MetricTile> tuned = user.tiles();
        QTest::keyPress(&view, Qt::Key_R);
        QCOMPARE(user.tiles().front().remark, "raw");
        QCOMPARE(user.tiles().front().change, "");
        QCOMPARE(user.cell(2, FactorRow::Value), "×1");
        QTest::keyRelease(&view, Qt::Key_R);
        QCOMPARE(user.tiles(), tuned);

        QTest::keyClick(&view, Qt::Key_L);
        user.drag(2, 100);
        user.trigger("resetAll");
        QCOMPARE(user.slider(2).factor, 2.5);
        QTest::keyClick(&view, Qt::Key_L);
        user.trigger("toggleThresholds");
        type("0.2");
        QCOMPARE(user.cell(2, FactorRow::Value), "≥0.2");
        QCOMPARE(float(user.slider(2).factor), 4.0F);
        QTest::keyClick(&view, Qt::Key_Delete);
        QCOMPARE(user.slider(2).factor, 1);
    }

    void drivesBothSetsWithOneRecipe()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        user.trigger("switchSet");
        user.settle();
        QCOMPARE(user.find<RecordingList>().model()->rowCount(), 4);
        QVERIFY(user.results().viewed()->raw.analysis.table().rows->indexOf(user.document().view().recording) >= 0);
        const QList<MetricTile> before = user.tiles();
        QCOMPARE(before[2].value, "0.0%");
        const double predicted = user.slider(0).predicted;

        user.drag(0, 200);
        QVERIFY(user.slider(0).predicted > predicted);
        for (const int tile : {0, 1, 2})
            QVERIFY(user.tiles()[tile].value != before[tile].value);
    }

    void editsTheRecipe()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        user.drag(0, 10);
        user.trigger("pool");
        user.settle();
        QCOMPARE(user.results().labelled()->calibrated.analysis.truth().rowCount(), 12);
        auto& window = user.find<QLineEdit>("window");
        window.setFocus();
        QTest::keyClicks(&window, "5");
        QTest::keyClick(&window, Qt::Key_Return);
        user.settle();
        QCOMPARE(user.results().labelled()->calibrated.analysis.truth().rowCount(), 144);

        auto& threshold = user.find<QLineEdit>("threshold");
        threshold.setFocus();
        threshold.selectAll();
        QTest::keyClicks(&threshold, "0.3");
        QTest::keyClick(&threshold, Qt::Key_Return);
        user.trigger("smooth");
        user.trigger("moveStepDown");
        user.settle();
        QCOMPARE(user.document().recipe().steps.size(), 3);
        QVERIFY(user.document().recipe().steps.back().is("smooth"));
        QVERIFY(user.tiles().back().remark != "factors cannot move this");

        // Sliders stay live, and exact, with a step after them.
        user.grab(1);
        user.moveTo(1, 0.05);
        Analysis fresh(user.document().workspace()->tables(Set::Tuning), user.document().workspace()->labels,
                       user.document().recipe());
        fresh.measure(user.results().tileMetrics());
        QCOMPARE(fresh.threshold(), 0.3);
        for (const Metric* metric : user.results().tileMetrics())
            QCOMPARE(user.results().labelled()->calibrated.analysis.evaluation().value(*metric),
                     fresh.evaluation().value(*metric));
        user.letGo();
        user.settle();
        auto& steps = user.find<QTreeWidget>("steps");
        QVERIFY(steps.topLevelItem(0)->text(2).startsWith("now 0."));
        QVERIFY(steps.topLevelItem(2)->text(2).contains("0."));

        steps.topLevelItem(0)->setCheckState(0, Qt::Unchecked);
        user.settle();
        QCOMPARE(user.results().labelled()->calibrated.analysis.truth().rowCount(), 2400);
    }

    void neverDropsUnsavedWork()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        user.drag(0, 10);
        user.answerNext(QMessageBox::Cancel);
        QVERIFY(!user.window.close());
        user.answerNext(QMessageBox::Cancel);
        user.trigger("closeProject");
        QVERIFY(!user.document().isEmpty());

        user.trigger("toggleHeatMap");
        user.trigger("nextRecording");
        const Project saved = user.document().project();
        user.answerNext(QMessageBox::Save);
        user.chooseFileNext(m_folder.path("work"));
        QVERIFY(user.window.close());

        WindowDriver again;
        again.dropOnly({m_folder.path("work.calltune")});
        QVERIFY(again.document().project() == saved);
        QVERIFY(again.find<QWidget>("heatMap").isVisible());
        QVERIFY(again.window.close());
    }

    void remembersItsLayout()
    {
        QSettings().clear();
        int width = 0;
        {
            WindowDriver user;
            user.window.rememberLayout();
            user.open({m_folder.path("demo")});
            auto& dock = user.find<QDockWidget>("recordings");
            user.find<QMainWindow>().resizeDocks({&dock}, {dock.width() + 20}, Qt::Horizontal);
            user.settle();
            width = dock.width();
            QVERIFY(user.window.close());
        }
        WindowDriver again;
        QSettings().remove("geometry");
        again.window.rememberLayout();
        again.open({m_folder.path("demo")});
        QCOMPARE(again.find<QDockWidget>("recordings").width(), width);
        QSettings().clear();
    }

    void exportsTheView()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        const QSize size = user.find<Timeline>().size();
        for (const QString name : {"view.png", "view.pdf"}) {
            user.chooseFileNext(m_folder.path(name));
            user.trigger("exportView");
        }
        const QImage image(m_folder.path("view.png"));
        QCOMPARE(image.size(), size * 2);
        QVERIFY(!image.isGrayscale());
        QVERIFY(m_folder.read("view.pdf").startsWith("%PDF") && m_folder.read("view.pdf").size() > 50'000);
    }

    void readsOutWhatIsUnderThePointer()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        auto& timeline = user.find<Timeline>();
        QTest::mouseMove(user.window.windowHandle(),
                         timeline.mapTo(&user.window, QPoint(timeline.width() / 2, timeline.height() / 4)));
        const QString text = user.find<QLabel>("readOut").text();
        QVERIFY2(text.contains(QRegularExpression(R"(^05:30:2\d\.\d\d +[\d.]+ k?Hz +\D+ 0\.\d\d  ·)")),
                 qPrintable(text));
    }

    void takesAScreenshot()
    {
        const QString path = m_folder.path("window.png");
        runProgram("calltune", {"--scores", m_demo.runs[0], "--labels", m_demo.labels, "--audio", m_demo.audio,
                                "--recipe", m_demo.recipe, "--screenshot", path});
        QCOMPARE(QImage(path).size(), QSize(1500, 940));
        runProgram("calltune", {"--scores", m_folder.path("missing.csv"), "--screenshot", m_folder.path("none.png")},
                   1);
        QVERIFY(!QFile::exists(m_folder.path("none.png")));
        runProgram("calltune", {"--no-such-option"}, 2);
    }
};

CALLTUNE_TEST(MainJobTest)
#include "main_job_test.moc"

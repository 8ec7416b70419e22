#include "app/gui/charts/charts_panel.h"
#include "app/gui/dialogs/export_dialog.h"
#include "app/gui/panels/recording_lanes.h"
#include "app/gui/runs/runs_panel.h"
#include "core/demo/demo.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "widgets/charts/chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/timeline/timeline.h"

#include <QAbstractItemModelTester>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QToolTip>
#include <QTreeView>

using namespace calltune;
using namespace calltune::test;

/// The Charts and Runs tabs, through the real window on the demo.
class ChartsAndRunsTest : public QObject
{
    Q_OBJECT

    /// The demo's lines before any snapshot.
    enum Line { FirstModel, SecondModel, Blend, Current, FirstSnapshot };

    static ChartView& chartView(WindowDriver& user, int index)
    {
        return *user.find<ChartsPanel>().findChildren<ChartView*>().at(index);
    }

    static void press(WindowDriver& user, const char* keys)
    {
        QTest::keySequence(&user.window, QKeySequence(keys));
        user.settle();
    }

    static void click(WindowDriver& user, ChartView& view, const ChartMark& mark)
    {
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.centreOf(mark));
        user.settle();
    }

    static QTreeView& table(WindowDriver& user) { return user.find<QTreeView>("runs"); }
    static QString cell(WindowDriver& user, int line, int column)
    {
        return table(user).model()->index(line, column).data().toString();
    }
    static void chooseLine(WindowDriver& user, int line)
    {
        table(user).setCurrentIndex(table(user).model()->index(line, 0));
    }

    static void type(WindowDriver& user, QLineEdit* field, const QString& text)
    {
        QVERIFY(field != nullptr);
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        user.settle();
    }

    static void typeInTable(WindowDriver& user, int line, const QString& action, const QString& text)
    {
        chooseLine(user, line);
        user.trigger(action);
        type(user, table(user).findChild<QLineEdit*>(), text);
    }

    static double shownValue(WindowDriver& user)
    {
        return user.results().labelled()->calibrated.analysis.evaluation().value(lwlrapMetric);
    }

    void exportTo(WindowDriver& user, const QString& name) const { user.exportTo(m_folder.path(name)); }

    Scratch m_folder;
    DemoFiles m_demo;

private slots:
    void initTestCase() { m_demo = writeDemo(m_folder.path("demo")); }

    void followsTheSlidersOnlyWhileInView()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        user.drag(1, 3);
        QVERIFY(chartView(user, 0).chart().series.empty());
        user.document().setView(&View::species, QString());
        press(user, "Ctrl+2");
        QCOMPARE(user.find<QLabel>("chartedSpecies").accessibleName(), user.cell(0, FactorRow::Name));

        const auto operatingPoint = [&] { return chartView(user, 0).chart().series.back().marks.front().at; };
        const QPointF raw = operatingPoint();
        user.grab(0);
        user.moveTo(0, 30);
        user.settle();
        const int index = user.results().labelled()->indexOf(chartedSpecies(user.window.context()));
        const Evaluation& evaluation = user.results().labelled()->calibrated.analysis.evaluation();
        QVERIFY(operatingPoint().x() > raw.x());
        QCOMPARE(operatingPoint(), QPointF(evaluation.classTally(recallMetric, index).value(),
                                           evaluation.classTally(precisionMetric, index).value()));
        user.letGo();

        QTest::keyPress(&user.sliders(), Qt::Key_R);
        user.settle();
        QCOMPARE(operatingPoint(), raw);
        QTest::keyRelease(&user.sliders(), Qt::Key_R);
        press(user, "Ctrl+1");
        QVERIFY(chartView(user, 0).chart().series.empty());
    }

    void leadsFromABarToEachOfItsRows()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        press(user, "Ctrl+2");
        ChartView& view = chartView(user, 3);
        const auto bar = [&]() -> const ChartMark& { return view.chart().series[1].marks.back(); };
        QTest::mouseMove(user.window.windowHandle(), view.mapTo(&user.window, view.centreOf(bar())));
        QVERIFY(QToolTip::text().contains(bar().text));

        const QSignalSpy reveals(&user.document(), &Document::revealRequested);
        QList<std::pair<QString, Span>> visited;
        for (int visit = 0; visit < 2; ++visit) {
            click(user, view, bar());
            QCOMPARE(reveals.size(), visit + 1);
            visited.emplace_back(user.document().view().recording, reveals.back().front().value<Span>());
            const Analysis& analysis = user.results().labelled()->calibrated.analysis;
            const Rows& rows = *analysis.table().rows;
            const int row = rows.find(rows.indexOf(visited.back().first), visited.back().second);
            const int index = user.results().labelled()->indexOf(user.document().view().species);
            QCOMPARE(analysis.truth().presenceAt(row, index), Presence::Present);
            QVERIFY(analysis.table().columns[index].probabilityAt(row) >= bar().at.x());
            QVERIFY(user.find<Timeline>().visibleSpan().contains(visited.back().second.centre()));
        }
        QVERIFY(visited[0] != visited[1]);

        QTest::keyClick(&chartView(user, 0), Qt::Key_Right);
        QTest::keyClick(&chartView(user, 0), Qt::Key_Return);
        user.settle();
        QCOMPARE(reveals.size(), 3);
    }

    void prefersRecordingsWithAudio()
    {
        const QString audio = QDir(m_demo.audio).entryInfoList(QDir::Files, QDir::Name).back().filePath();
        WindowDriver user;
        user.open({m_demo.runs[0], m_demo.labels, audio});
        press(user, "Ctrl+2");
        user.trigger("nextRecording");
        QVERIFY(user.document().workspace()->files[user.document().view().recording].audio.isEmpty());
        user.settle();
        click(user, chartView(user, 3), chartView(user, 3).chart().series[0].marks.front());
        QCOMPARE(user.document().workspace()->files[user.document().view().recording].audio, audio);
    }

    void chartsAllSpeciesAndExportsThem()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        press(user, "Alt+2");
        ChartView& lost = chartView(user, 1);
        QCOMPARE(lost.chart().note, metricText(1 - shownValue(user)) + " in all");
        for (ChartView* view : {&chartView(user, 0), &lost}) {
            user.document().setView(&View::species, QString());
            user.settle();
            click(user, *view, view->chart().series.front().marks.front());
            QCOMPARE(user.document().displayName(user.document().view().species), view->chart().y.rows.front());
        }

        user.onNext<QFileDialog>([this](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(m_folder.path("species.csv"));
            static_cast<QDialog&>(dialog).accept();
        });
        user.trigger("exportSpeciesTable");
        user.settle();
        const QByteArray csv = m_folder.read("species.csv");
        QVERIFY(csv.contains("class,present,absent,factor,lwlrap") && csv.contains("macro-auc"));
        QCOMPARE(csv.count('\n'), 1 + user.sliders().model()->rowCount());
    }

    void chartsWithoutLabels()
    {
        WindowDriver user;
        user.open({m_demo.runs[0]});
        press(user, "Ctrl+2");
        QVERIFY(chartView(user, 0).chart().emptyText.contains("need labels"));
        press(user, "Alt+3");
        QVERIFY(chartView(user, 0).chart().emptyText.contains("target prevalences"));
        QVERIFY(chartView(user, 1).chart().emptyText.contains("a target set"));

        const QString species = chartedSpecies(user.window.context());
        Work work = user.document().work();
        work.prevalences[species] = 0.02;
        const auto highPercentile = [&] { return chartView(user, 2).chart().series.back().marks.front().at.y(); };
        const double before = highPercentile();
        work.recipe.setFactor(species, 0.1);
        user.document().edit("Change", work);
        user.settle();
        QCOMPARE(highPercentile(), before + std::log(0.1));
        const SetResults& set = *user.results().viewed();
        QCOMPARE(chartView(user, 0).chart().series.back().marks.front().at,
                 QPointF(0.02, set.calibrated.shares[set.indexOf(species)].prevalence));
    }

    void comparesRunsAndSnapshots()
    {
        WindowDriver user;
        const QAbstractItemModelTester tester(table(user).model());
        user.open({m_folder.path("demo")});
        const double raw = shownValue(user);
        user.document().editRecipe("Load", Recipe::load(m_demo.recipe));
        user.settle();
        QCOMPARE(table(user).model()->rowCount(), 0);
        const Recipe tuned = user.document().recipe();
        const double gain = shownValue(user) - raw;

        QTest::keySequence(&user.window, QKeySequence("Ctrl+Shift+N"));
        // Standings arrive while the name is being typed.
        auto* editor = table(user).findChild<QLineEdit*>();
        QTest::keyClicks(editor, "<b>known</b>");
        user.settle();
        QTest::keyClicks(editor, " & true");
        QTest::keyClick(editor, Qt::Key_Return);
        user.settle();
        QCOMPARE(cell(user, FirstSnapshot, RunsModel::Name), "<b>known</b> & true");
        QCOMPARE(cell(user, Blend, RunsModel::MainMetric), metricText(raw));
        QCOMPARE(cell(user, Blend, RunsModel::Change), "baseline");
        QVERIFY(cell(user, FirstSnapshot, RunsModel::Change).startsWith(changeText(gain) + " (+"));
        QVERIFY(cell(user, FirstModel, RunsModel::Correlation).startsWith("0."));
        auto& chart = user.find<ChartView>("runsChart");
        double parts = 0;
        for (const ChartMark& bar : chart.chart().series.front().marks)
            parts += bar.to.x();
        QCOMPARE(float(parts), float(gain));
        click(user, chart, chart.chart().series.front().marks.front());
        QCOMPARE(user.document().displayName(user.document().view().species), chart.chart().y.rows.front());

        user.trigger("setBaseline");
        user.document().editRecipe("Clear", {});
        user.settle();
        QVERIFY(cell(user, Current, RunsModel::Change).startsWith(changeText(-gain)));
        user.trigger("restoreSnapshot");
        user.settle();
        QCOMPARE(user.document().recipe(), tuned);

        table(user).sortByColumn(RunsModel::MainMetric, Qt::DescendingOrder);
        QCOMPARE(cell(user, 0, RunsModel::MainMetric), metricText(raw + gain));
        table(user).setFocus();
        QTest::keyClick(&table(user), Qt::Key_Delete);
        user.settle();
        QCOMPARE(table(user).model()->rowCount(), FirstSnapshot);
        press(user, "Ctrl+Z");
        QCOMPARE(table(user).model()->rowCount(), FirstSnapshot + 1);
    }

    void overlaysARunInTheLanes()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        const RecordingLanes lanes(user.window.context());
        press(user, "Ctrl+3");
        const QImage before = user.find<QWidget>("lanes").grab().toImage();
        chooseLine(user, SecondModel);
        press(user, "Ctrl+Shift+Y");
        QVERIFY(user.find<QWidget>("lanes").grab().toImage() != before);

        const Run& run = user.document().workspace()->runs(Set::Tuning)[1];
        QCOMPARE(lanes.overlayName(), run.name);
        const ScoreColumn& column =
            run.table.columns[run.table.classes.indexOf(lanes.classNameOf(lanes.lane(0).classIndex))];
        const int first = run.table.rows->of(run.table.rows->indexOf(user.document().view().recording)).begin;
        QCOMPARE(lanes.overlayTrace(0, {0, 60}).probabilities.at(7), column.probabilityAt(first + 7));
        press(user, "Ctrl+Shift+Y");
        QCOMPARE(lanes.overlayName(), "");
    }

    void keepsExportsScoresAndTimesInTheProject()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        exportTo(user, "first.csv");
        QVERIFY(!user.document().isModified());
        exportTo(user, "again.csv");
        user.document().editRecipe("Load", Recipe::load(m_demo.recipe));
        exportTo(user, "second.csv");
        user.document().undoStack().undo();
        QCOMPARE(user.document().recipe(), Recipe());
        QCOMPARE(user.document().work().runs.snapshots.size(), 2);
        user.document().undoStack().redo();
        press(user, "Alt+4");
        QCOMPARE(table(user).model()->rowCount(), FirstSnapshot + 2);
        QCOMPARE(cell(user, FirstSnapshot, RunsModel::Name), "first");
        QCOMPARE(cell(user, FirstSnapshot, RunsModel::File), "again.csv");
        QCOMPARE(cell(user, FirstSnapshot + 1, RunsModel::File), "second.csv");

        typeInTable(user, FirstSnapshot, "setLeaderboard", "0,912");
        typeInTable(user, FirstSnapshot, "setLeaderboard", "high");
        QVERIFY(user.message().text.contains("is no score"));
        QCOMPARE(cell(user, FirstSnapshot, RunsModel::Leaderboard), "0.912");

        auto& chart = user.find<ChartView>("runsChart");
        QVERIFY(chart.chart().emptyText.contains("inference time"));
        typeInTable(user, FirstModel, "setMinutes", "10");
        typeInTable(user, SecondModel, "setMinutes", "40");
        QCOMPARE(cell(user, Blend, RunsModel::Minutes), "50");
        const auto bestMinutes = [&] { return chart.chart().series.back().marks.front().at.x(); };
        type(user, &user.find<QLineEdit>("rateScore"), "0.0001");
        QCOMPARE(bestMinutes(), 50);
        type(user, &user.find<QLineEdit>("rateScore"), "1");
        QCOMPARE(bestMinutes(), 10);

        user.trigger("overlayRun");
        user.saveAs(m_folder.path("runs.calltune"));
        QVERIFY(ProjectFile::read(m_folder.path("runs.calltune")).project() == user.document().project());
    }
};

CALLTUNE_TEST(ChartsAndRunsTest)
#include "charts_and_runs_test.moc"

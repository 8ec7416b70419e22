#include "tests/gui/window_driver.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"
#include "widgets/charts/chart_view.h"
#include "widgets/recordings/recording_list.h"
#include "widgets/season/heat_grid_view.h"

#include <QDateEdit>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>

using namespace calltune;
using namespace calltune::test;

class SeasonPanelTest : public QObject
{
    Q_OBJECT

    void open(WindowDriver& user) const
    {
        user.document().open(m_survey.load());
        user.trigger("showSeason");
        user.settle();
    }

    /// A row's first block, with "-" where nothing was recorded.
    static QString lineOf(const HeatGrid& grid, int row)
    {
        QStringList parts{grid.rows[row].name};
        for (int column = 0; column < std::ssize(grid.blocks[0].columns); ++column) {
            const float value = grid.blocks[0].at(row, column);
            parts << (std::isnan(value) ? "-" : QString::number(value));
        }
        return parts.join(' ');
    }

    Survey m_survey;

private slots:
    void initTestCase()
    {
        m_survey.addScores("file,start,end,species,confidence\n"
                           "pond_20260401_050000,0,3,owl,0.9\npond_20260401_050000,3,6,owl,0.6\n"
                           "pond_20260401_050000,30,33,owl,0.7\npond_20260404_060000,9,12,owl,0.3\n"
                           "wood_20260401_050000,0,3,jay,0.8\nwood_20260402_220000,12,15,owl,0.8\n");
        m_survey.addLabels("file,start,end,species\npond_20260401_050000,0,6,owl\nwood_20260401_050000,0,3,jay\n");
        m_survey.inputs.recordingSeconds = 1800;
    }

    void labelsEachYear()
    {
        Survey years;
        years.addScores("file,start,end,species,confidence\npond_20240401_050000,0,3,owl,0.9\n"
                        "pond_20250401_050000,0,3,owl,0.9\npond_20260401_050000,0,3,owl,0.9\n");
        WindowDriver user;
        user.document().open(years.load());
        user.trigger("showSeason");
        user.settle();
        QStringList labels;
        for (const HeatGrid::Column& column : user.find<HeatGridView>().grid().blocks[0].columns) {
            if (column.isMajor)
                labels << column.label;
        }
        QCOMPARE(labels.join(' '), "2024 2025 2026");
    }

    void tellsSilenceFromNoRecording()
    {
        WindowDriver user;
        open(user);
        const HeatGrid& grid = user.find<HeatGridView>().grid();
        QCOMPARE(lineOf(grid, 0), "owl 2 1 - 0");
        QCOMPARE(lineOf(grid, 1), "jay 1 0 - 0");
        QCOMPARE(grid.effort.total, "2");
        QCOMPARE(grid.blocks[1].at(0, 22), 1);
        QCOMPARE(grid.textOf({0, 0, 2}), "owl · 2026-04-03: not recorded");

        user.trigger("seasonSites");
        user.trigger("seasonPerHour");
        user.settle();
        QCOMPARE(lineOf(grid, 0), "pond 4 - - 0");
        QCOMPARE(lineOf(grid, 1), "wood 2 2 - -");
    }

    void followsTheSliders()
    {
        WindowDriver user;
        open(user);
        user.drag(user.rowOf("owl"), 5);
        QCOMPARE(lineOf(user.find<HeatGridView>().grid(), 0), "owl 2 1 - 1");
    }

    void goesToTheAudioByMouseAndKeys()
    {
        WindowDriver user;
        open(user);
        auto& view = user.find<HeatGridView>();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.areaOf({0, 0, 1}).center());
        user.settle();
        QCOMPARE(user.document().view().recording, "wood_20260402_220000");
        QCOMPARE(user.document().view().species, "owl");

        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(view.viewport(), &leave);
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return})
            QTest::keyClick(&view, key);
        user.settle();
        QCOMPARE(user.document().view().recording, "wood_20260401_050000");
        QCOMPARE(user.document().view().species, "jay");
    }

    void filtersAndKeeps()
    {
        WindowDriver user;
        open(user);
        user.trigger("filterRecordings");
        user.settle();
        user.find<QListWidget>("sites").item(1)->setCheckState(Qt::Checked);
        user.settle();
        QCOMPARE(user.find<RecordingList>().model()->rowCount(), 2);
        user.find<QDateEdit>("firstDay").setDate({2026, 4, 2});
        user.settle();
        QCOMPARE(user.find<RecordingList>().model()->rowCount(), 1);
        QCOMPARE(lineOf(user.find<HeatGridView>().grid(), 0), "owl 1");
        QCOMPARE(user.document().workspace()->recordings.size(), 4);

        user.find<QPushButton>("keepFiltered").click();
        user.settle();
        QCOMPARE(user.document().workspace()->recordings, QStringList("wood_20260402_220000"));
        const Project& project = user.document().project();
        QCOMPARE(Project::fromJson(project.toJson(m_survey.path()), m_survey.path()).inputs, project.inputs);
        user.message().remedy();
        user.settle();
        QCOMPARE(user.find<RecordingList>().model()->rowCount(), 4);
    }

    void splitsTheMetric()
    {
        WindowDriver user;
        open(user);
        user.trigger("seasonMetric");
        user.settle();
        const QList<ChartView*> views = user.window.findChildren<ChartView*>();
        const auto bySite = std::ranges::find(views, "Micro F1 by site", &ChartView::accessibleName);
        QVERIFY(bySite != views.end());
        const Chart& chart = (*bySite)->chart();
        QCOMPARE(chart.y.rows, (QStringList{"pond   0.800", "wood   1.000"}));
        QCOMPARE(chart.series[0].marks[0].to.x(), 0.8);
        QTest::mouseClick(*bySite, Qt::LeftButton, {}, (*bySite)->centreOf(chart.series[0].marks[1]));
        user.settle();
        QCOMPARE(user.document().view().recording, "wood_20260401_050000");
    }

    void exportsWhatTheCommandLineDoes()
    {
        WindowDriver user;
        open(user);
        const QStringList inputs{
            "--scores", m_survey.path("scores.csv"), "--labels", m_survey.path("labels.csv"), "--recording-seconds",
            "1800"};
        for (const auto& [action, words] :
             {std::pair("exportSeason", "season -o"), {"exportSiteMetrics", "score --by site --by-csv"}}) {
            QFile::remove(m_survey.path("window.csv"));
            user.chooseFileNext(m_survey.path("window.csv"));
            user.trigger(action);
            user.settle();
            QProcess process;
            process.start(QCoreApplication::applicationDirPath() + "/calltune-cli",
                          QString(words).split(' ') << m_survey.path("cli.csv") << inputs);
            QVERIFY(process.waitForFinished());
            CALLTUNE_CONTAINS(m_survey.read("window.csv"), "\nwood,");
            QCOMPARE(m_survey.read("window.csv"), m_survey.read("cli.csv"));
        }
    }
};

CALLTUNE_TEST(SeasonPanelTest)
#include "season_panel_test.moc"

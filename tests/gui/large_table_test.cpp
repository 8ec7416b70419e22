#include "tests/core/fit/synthetic_survey.h"
#include "tests/gui/window_driver.h"
#include "tests/support/suite.h"

using namespace calltune;
using namespace calltune::test;

class LargeTableTest : public QObject
{
    Q_OBJECT

    /// 41 million scores, of which all but the first few classes' are one shared column.
    static Workspace largeWorkspace()
    {
        Workspace workspace = SyntheticSurvey{.recordingCount = 1000, .shiftSpread = 2}.make();
        ScoreTable& table = workspace.sets[0][0].table;
        const ScoreColumn faint{share({std::vector<double>(table.rows->count(), 0.001)}), Calibration()};
        while (table.classCount() < 2050) {
            table.classes << workspace.classes.add(SyntheticSurvey::className(table.classCount()));
            table.columns.push_back(faint);
        }
        workspace.givenLabels = workspace.labels;
        return workspace;
    }

    static double lwlrapOf(const Analysis& analysis) { return analysis.evaluation().value(lwlrapMetric); }

private slots:
    void slidersLeadAndTheResultsCatchUp()
    {
        WindowDriver user;
        const Workspace workspace = largeWorkspace();
        user.document().open(workspace);
        user.settle();
        const double raw = lwlrapOf(user.results().labelled()->calibrated.analysis);

        user.grab(0);
        for (const double factor : {2.0, 0.2, 5.0})
            user.moveTo(0, factor);
        QVERIFY(user.slider(0).factor > 4);
        QVERIFY(!user.results().isCurrent());
        QCOMPARE(lwlrapOf(user.results().labelled()->calibrated.analysis), raw);
        user.letGo();
        user.grab(1);
        user.moveTo(1, 0.3);
        user.letGo();
        user.settle();

        Analysis afresh(workspace.tables(Set::Tuning), workspace.labels, user.document().recipe());
        afresh.measure({&lwlrapMetric});
        QVERIFY(lwlrapOf(afresh) != raw);
        QCOMPARE(lwlrapOf(user.results().labelled()->calibrated.analysis), lwlrapOf(afresh));
        QCOMPARE(lwlrapOf(user.results().labelled()->raw.analysis), raw);
        QVERIFY(user.slider(0).curve && !user.slider(0).isCurveStale);
    }
};

CALLTUNE_TEST(LargeTableTest)
#include "large_table_test.moc"

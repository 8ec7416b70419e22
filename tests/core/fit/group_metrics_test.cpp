#include "core/fit/group_metrics.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

class GroupMetricsTest : public QObject
{
    Q_OBJECT

private slots:
    void sortsGroupsAsPeopleCount()
    {
        const RecordingGroups groups = RecordingGroups::fromNames({"s10", "", "s2", "s10"});
        QCOMPARE(groups.names, (QStringList{"s2", "s10", ""}));
        QCOMPARE(groups.ofRecording, (std::vector{1, 2, 0, 1}));
    }

    void equalsMeasuringEachGroupAlone()
    {
        for (const double floor : {0.0, 0.2}) {
            Workspace workspace = SyntheticSurvey{.recordingCount = 21, .siteCount = 4, .floor = floor}.make();
            auto& labelled = workspace.labels.recordings;
            labelled["s0_0000"].labels.push_back({1, {0, 20}, Presence::Unknown});
            labelled["s1_0001"].coverage[0].full = false;
            labelled["s1_0001"].labels.push_back({2, {0, 30}, Presence::Absent});
            labelled.removeIf([](auto entry) { return entry.key().startsWith("s2"); });
            QStringList sites;
            for (const QString& name : std::as_const(workspace.recordings))
                sites << name.left(2);
            const RecordingGroups groups = RecordingGroups::fromNames(sites);

            Analysis whole = tuningAnalysis(workspace);
            whole.measure({});
            const std::vector<GroupMeasures> measured =
                measureGroups(whole.evaluation().scored(), allMetrics(), groups);
            QCOMPARE(measured.size(), 3U);
            for (const GroupMeasures& group : measured) {
                Labels own = workspace.labels;
                own.recordings.removeIf([&](auto entry) { return !entry.key().startsWith(groups.names[group.group]); });
                Analysis alone = whole.withLabels(own);
                alone.measure(allMetrics());
                QCOMPARE(group.rows, alone.truth().rowCount());
                QCOMPARE(group.recordings, own.recordings.size());
                for (std::size_t index = 0; index < allMetrics().size(); ++index)
                    QCOMPARE(group.values[index], alone.evaluation().value(*allMetrics()[index]));
            }
        }
    }
};

CALLTUNE_TEST(GroupMetricsTest)
#include "group_metrics_test.moc"

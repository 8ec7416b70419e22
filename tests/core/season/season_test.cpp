#include "core/demo/reproducible.h"
#include "core/season/season_export.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

#include <map>

using namespace calltune;
using namespace calltune::test;

class SeasonTest : public QObject
{
    Q_OBJECT

    static Season seasonOf(const Workspace& workspace, const RecordingFilter& filter = {})
    {
        const auto places = std::make_shared<const RecordingPlaces>(workspace, filter.rule);
        return {places,
                std::make_shared<Effort>(effortOf(workspace, Set::Tuning, {}, *places)),
                workspace.tables(Set::Tuning).front(),
                0.5,
                workspace.labels,
                filter};
    }

    static QString exported(const Survey& survey, const QString& by, SeasonLayout layout)
    {
        const Workspace workspace = survey.load();
        const Season season = seasonOf(workspace);
        writeSeasonTable(survey.path("out.csv"), season, season.count(*SeasonSplit::fromString(by)), layout,
                         workspace.classes, workspace.inputFiles());
        return survey.read("out.csv").mid(3);
    }

    /// Hour-long recordings: one over midnight, one silent, and a day with none.
    static void addTables(Survey& survey)
    {
        const QByteArray header = "start,end,species,confidence\n";
        survey.add(
            Input::Kind::Scores,
            {{"tables/pond/20260401_233000.csv",
              header +
                  "0,3,owl,0.9\n1.5,4.5,owl,0.6\n4.5,7.5,owl,0.7\n9,12,owl,0.4\n12,15,owl,0.8\n1800,1803,=jay,0.5\n"},
             {"tables/pond/20260404_050000.csv", header},
             {"tables/wood/20260401_050000.csv", header + "0,3,owl,0.9\n3597,3600,owl,0.9\n"},
             {"tables/wood/20260402_050000.csv", header + "30,33,owl,0.1\n"}});
        survey.inputs.recordingSeconds = 3600;
    }

private slots:
    void countsBesideTheHoursRecorded()
    {
        Survey survey;
        addTables(survey);
        QCOMPARE(exported(survey, "site,date", SeasonLayout::Long),
                 "site,date,recordings,hours,hours_estimated,class,detections,per_hour,confirmed,windows,seconds\n"
                 "pond,2026-04-01,1,0.5,0,owl,2,4,0,4,10.5\n"
                 "pond,2026-04-02,1,0.5,0,'=jay,1,2,0,1,3\n"
                 "pond,2026-04-04,1,1,0,,0,0,0,0,0\n"
                 "wood,2026-04-01,1,1,0,owl,2,2,0,2,6\n"
                 "wood,2026-04-02,1,1,0,,0,0,0,0,0\n");
        const QString wide = exported(survey, "hour", SeasonLayout::Wide);
        CALLTUNE_CONTAINS(wide, "hour,recordings,hours,hours_estimated,");
        CALLTUNE_CONTAINS(wide, "'=jay");
        CALLTUNE_CONTAINS(wide, "\n5,3,3,0,");
        QCOMPARE(wide.count('\n'), 4);
    }

    void leavesOutWhatIsConfirmedWrong()
    {
        Survey survey;
        addTables(survey);
        survey.addLabels("site,file,start,end,species,correct\npond,20260401_233000,1.5,4.5,owl,0\n"
                         "pond,20260401_233000,12,15,owl,1\nwood,20260401_050000,0,3,owl,0\n");
        const QString table = exported(survey, "site", SeasonLayout::Long);
        CALLTUNE_CONTAINS(table, "pond,2,2,0,owl,3,1.5,1,3,9\n");
        CALLTUNE_CONTAINS(table, "wood,2,2,0,owl,1,0.5,0,1,3\n");
    }

    void estimatesLengthsAndSaysSo()
    {
        Survey survey;
        addTables(survey);
        survey.inputs.recordingSeconds.reset();
        survey.inputs.list[0].paths << survey.write("tables/wood/20260402_051000.csv",
                                                    "start,end,species,confidence\n");
        const Season season = seasonOf(survey.load());
        QList<double> lengths;
        for (const HeardRecording& heard : season.effort().recordings)
            lengths << heard.stretches.back().end;
        QCOMPARE(lengths, (QList<double>{1803, 1803, 3600, 600, 3600}));
        CALLTUNE_CONTAINS(season.effort().notes.join(' '), "5 recordings is estimated");
    }

    void keepsOnlySomeSitesAndDays()
    {
        Survey survey;
        addTables(survey);
        survey.inputs.keep = {.sites = {"wood"}, .from = QDate(2026, 4, 2)};
        const Workspace workspace = survey.load();
        QCOMPARE(workspace.recordings, QStringList("20260402_050000"));
        QCOMPARE(RecordingPlaces(workspace, {}).sites(), QStringList("wood"));
        QCOMPARE(RecordingFilter::fromJson(workspace.inputs.keep.toJson()), workspace.inputs.keep);

        survey.inputs.keep.from = QDate(2026, 4, 3);
        CALLTUNE_CONTAINS(survey.error(), "Their dates run from 2026-04-01 to 2026-04-04");
        survey.inputs.keep.sites = {"wod"};
        CALLTUNE_CONTAINS(survey.error(), "The sites are pond, wood");
    }

    void leadsToDetectionsOrElseToTheRecording()
    {
        Survey survey;
        addTables(survey);
        const Season season = seasonOf(survey.load(), {.sites = {"pond"}});
        const auto on = [&](int day) {
            return season.examples(
                {.period = Period::Day}, [&](const SeasonKey& key) { return key.date.day() == day; }, {}, 9);
        };
        QCOMPARE(on(1), (std::vector<RecordingPart>{{"20260401_233000", {0, 7.5}}, {"20260401_233000", {12, 15}}}));
        QCOMPARE(on(4), (std::vector<RecordingPart>{{"20260404_050000", {0, 3600}}}));
        QVERIFY(on(3).empty());
    }

    /// The twin marks every second that a passing window covers, and counts where the marks begin.
    void equalsCountingSecondBySecond()
    {
        demo::Random random(5);
        QByteArray table = "file,start_time,end_time,owl\n";
        using Key = std::tuple<QString, QDate, int>;
        std::map<Key, std::pair<int, double>> expected;
        for (int recording = 0; recording < 12; ++recording) {
            const QString site = QString("plot%1").arg(recording % 3);
            const QDateTime start = QDateTime({2026, 4, 30}, {22, 0}, Qt::UTC).addSecs(recording * 1237);
            std::vector<char> heard(5000);
            std::vector<char> marked(5000);
            for (int second = 0; second < 4900; second += 20) {
                if (random.chance(0.2))
                    continue;
                const bool passes = random.chance(0.3);
                table += QString("%1_%2.wav,%3,%4,%5\n")
                             .arg(site, start.toString("yyyyMMdd_HHmmss"))
                             .arg(second)
                             .arg(second + 30)
                             .arg(passes ? 2 : -2)
                             .toUtf8();
                std::fill_n(heard.begin() + second, 30, 1);
                std::fill_n(marked.begin() + second, passes ? 30 : 0, 1);
            }
            for (int second = 0; second < 5000; ++second) {
                if (heard[second] == 0)
                    continue;
                auto& [detections, seconds] =
                    expected[{site, start.addSecs(second).date(), start.addSecs(second).time().hour()}];
                ++seconds;
                detections += int(marked[second] != 0 && (second == 0 || marked[second - 1] == 0));
            }
        }
        Survey survey;
        survey.addScores(table);
        const Season season = seasonOf(survey.load());
        const SeasonTable counts = season.count({true, Period::Day, true});
        std::map<Key, std::pair<int, double>> found;
        const auto entryOf = [&](const SeasonKey& key) {
            return &found[{season.places().sites()[key.site], key.date, key.hour}];
        };
        for (const SeasonBin& bin : counts.bins.bins())
            entryOf(bin.key)->second = bin.seconds;
        for (const SeasonCount& count : counts.byClass[0])
            entryOf(counts.bins.bins()[count.bin].key)->first = count.detections;
        QVERIFY(expected.size() > 12);
        QCOMPARE(found, expected);
    }

    void readsSplits()
    {
        QCOMPARE(SeasonSplit::fromString("Hour, day")->columns(), (QStringList{"date", "hour"}));
        for (const char* text : {"", "year", "week,month", "site,"})
            QVERIFY2(!SeasonSplit::fromString(text), text);
        QCOMPARE(startOf(Period::Week, {2026, 4, 5}), QDate(2026, 3, 30));
        QCOMPARE(startOf(Period::Month, {2026, 4, 5}), QDate(2026, 4, 1));
    }
};

CALLTUNE_TEST(SeasonTest)
#include "season_test.moc"

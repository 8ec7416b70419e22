#include "core/fit/fit_tables.h"
#include "core/fit/recipe_edits.h"
#include "core/project/load_workspace.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

class FitTablesTest : public QObject
{
    Q_OBJECT

    static ClassCatalogue catalogue()
    {
        ClassCatalogue classes;
        classes.add("wren", {"winwre4", "Troglodytes troglodytes", "Eurasian Wren"});
        classes.add("Tawny Owl");
        classes.add("1");
        return classes;
    }

    static Workspace withRecordings(const QStringList& names) { return {.recordings = names}; }

private slots:
    void readsWhatPeopleWrite_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("plain") << "class,prevalence\nwren,0.25\nTawny Owl,0.05\n";
        QTest::newRow("no header") << "wren,0.25\ntawny_owl,5e-2";
        QTest::newRow("unknown header") << "Art;Anteil\r\nwren;0,25\r\n\r\nTawny Owl;0,05\r\n";
        QTest::newRow("no header, decimal commas") << "wren;0,25\nTawny Owl;0,05";
        QTest::newRow("commas for both") << "wren,0,25\nTawny Owl,0,05";
        QTest::newRow("quoted") << "\"wren\",\"0,25\"\n\"Tawny Owl\",\"0,05\"";
        QTest::newRow("from a spreadsheet") << "Eurasian Wren\t25%\nTawny Owl\t5,0 %\n";
        QTest::newRow("percent in the header") << "species,Prevalence (%)\nwinwre4,25\nTawny Owl,5\n";
        QTest::newRow("numbered lines") << ",class,prevalence,count\n0,wren,0.25,7\n1,Tawny Owl,0.05,9\n";
        QTest::newRow("value first") << "prevalence,class\n0.25,wren\n0.05,Tawny Owl\n";
        QTest::newRow("title and gaps") << "# Survey\nclass,prevalence\nwren,0.25\n1,\nTawny Owl,0.05\nwren,0.25\n";
        QTest::newRow("typed") << "wren 0,25\nTawny Owl  5%\n";
        QTest::newRow("typed with signs") << "class prevalence\nwren: 0.25\nTawny Owl = .05";
    }

    void readsWhatPeopleWrite()
    {
        QFETCH(QString, text);
        const ClassValueTable table = parseClassValues(text, ValueKind::Prevalence, catalogue());
        QCOMPARE(table.values, (ClassValues{{"wren", 0.25}, {"Tawny Owl", 0.05}}));
        QCOMPARE(table.unknown, QStringList());
    }

    void oneLineIsEnough()
    {
        for (const char* text : {"wren,0.5", "wren\t0,5", "wren;0,5", "wren 0,5"})
            QCOMPARE(parseClassValues(text, ValueKind::Factor, catalogue()).values, (ClassValues{{"wren", 0.5}}));
    }

    void namesWhatIsWrong()
    {
        const auto errorIn = [](const char* text, ValueKind kind = ValueKind::Prevalence) {
            return errorOf([&] { parseClassValues(text, kind, catalogue()); });
        };
        QVERIFY(errorIn("class,prevalence\nwren,0.1\nTawny Owl,12\n").contains("line 3"));
        QVERIFY(errorIn("wren,often\nTawny Owl,0.1\n").contains("often"));
        QVERIFY(errorIn("wren,0.1\nEurasian Wren,0.2\n").contains("second value"));
        QVERIFY(errorIn("wren,0", ValueKind::Factor).contains("positive"));
        QVERIFY(errorIn("wren,inf", ValueKind::Factor).contains("positive"));
        QVERIFY(errorIn("dodo,0.1").contains("dodo"));
        QVERIFY(errorIn("").contains("no line"));
        QCOMPARE(parseClassValues("dodo,0.1\nwren,0.1", ValueKind::Prevalence, catalogue()).unknown,
                 QStringList{"dodo"});
    }

    void factorsSurviveASpreadsheet()
    {
        const Scratch scratch;
        Workspace workspace = SyntheticSurvey{.classCount = 2}.make();
        const QStringList names{workspace.classes.add("=1+1"), workspace.classes.add("Owl, \"tawny\" é")};
        workspace.sets[0][0].table.classes = names;
        const ClassValues factors{{names[0], 1.0 / 3}, {names[1], 1e-7}};
        writeFactorTable(scratch.path("f.csv"), tuningAnalysis(workspace, withFactors({}, factors)).pipeline().base(),
                         0.5);
        QVERIFY(scratch.read("f.csv").contains("\n'=1+1,0.3333333333333333,1,0.7"));
        QCOMPARE(readClassValues(scratch.path("f.csv"), ValueKind::Factor, workspace.classes).values, factors);
    }

    void foldsClassesAndThresholdsAreWritten()
    {
        const Scratch scratch;
        const FitResult result{.folds = {{"a", 1}, {"b", 0}},
                               .sites = {{"a", "x"}, {"b", "y"}},
                               .thresholds = {{"wren", {.rightCount = 6, .advice = "More."}}}};
        writeFoldTable(scratch.path("folds.csv"), result);
        QCOMPARE(scratch.read("folds.csv").mid(3), "recording,fold,site\na,1,x\nb,0,y\n");
        writeThresholdTable(scratch.path("cuts.csv"), result);
        QVERIFY(scratch.read("cuts.csv").endsWith("\nwren,6,0,,,,More.\n"));

        Analysis analysis = tuningAnalysis(SyntheticSurvey().make());
        analysis.measure({&rowF1Metric, &cmapMetric});
        writeClassTable(scratch.path("classes.csv"), analysis);
        const QByteArrayList lines = scratch.read("classes.csv").mid(3).split('\n');
        QCOMPARE(lines[0], "class,present,absent,factor,cmap");
        QCOMPARE(lines[3].split(',')[4].toDouble(), analysis.evaluation().classTallies(cmapMetric)[2].value());
    }

    void proposesSitesFromNames()
    {
        const auto proposal = [](const char* pattern) {
            QStringList names;
            for (int index = 0; index < 12; ++index)
                names << QString(pattern)
                             .replace("<n>", QString::number(index))
                             .replace("<site>", QString::number(index % 3))
                             .replace("<day>", QString::number(index % 2));
            return proposeSiteRule(withRecordings(names)).toString();
        };
        QCOMPARE(proposal("BC2026_Train_00<n>_S2<site>_2021010<day>_200000"), "name:4");
        QCOMPARE(proposal("2026040<day>-plot<site>-<n>"), "name:2");
        QCOMPARE(proposal("fold<site>_2026040<day>_<n>"), "none");
        QCOMPARE(proposal("XC<n>"), "none");
    }

    void readsSitesFromAColumnOrFolders()
    {
        const Scratch scratch;
        QByteArray table = "site,file,start,end,species,confidence\n";
        for (const char* line : {"north,a", "north,b", "south,c", "south,d"}) {
            table += QByteArray(line) + ".wav,0,3,wren,0.5\n";
            scratch.write(QString("tables/%1.csv").arg(line).replace(',', '/'),
                          "start,end,species,confidence\n0,3,wren,0.5\n");
        }
        for (const QString& path : {scratch.write("all.csv", table), scratch.path("tables")}) {
            const Workspace workspace = loadWorkspace({{{Input::Kind::Scores, {path}}}});
            QCOMPARE(sitesOf(workspace, {"a", "d"}, {}), (QStringList{"north", "south"}));
            QCOMPARE(siteChoices(workspace).size(), 1);
        }
    }

    void siteRulesAreText()
    {
        for (const char* text : {"auto", "none", "folder:1", "name:12"})
            QCOMPARE(SiteRule::fromString(text)->toString(), text);
        QCOMPARE(SiteRule::fromString("folder")->toString(), "folder:1");
        for (const char* text : {"", "name:0", "name:-1", "name:x", "none:2", "river"})
            QVERIFY2(!SiteRule::fromString(text), text);
    }
};

CALLTUNE_TEST(FitTablesTest)
#include "fit_tables_test.moc"

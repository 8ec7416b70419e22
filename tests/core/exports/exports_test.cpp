#include "core/exports/export.h"
#include "core/project/load_workspace.h"
#include "core/recipe/pipeline.h"
#include "core/recipe/step_types.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

namespace {

const QByteArray twoRecordings =
    "row_id,owl,\"Chirp, tweet\",=jay,nocall\nb_5,0.5,0.25,0,1\na_10,0.75,1,0.875,0\na_5,0,0,0,1\n";

/// Exports the survey's scores, and returns what was written.
QByteArray exported(const Survey& survey, const Recipe& recipe = {}, ExportRequest request = {},
                    const QString& name = "out.csv")
{
    request.path = survey.path(name);
    exportScores(survey.load(), recipe, request);
    return survey.read(name);
}

Workspace reopened(const Survey& survey, const QString& name, Input::Kind kind = Input::Kind::Scores)
{
    return loadWorkspace({{Input{kind, {survey.path(name)}}}});
}

QString scoresIn(const Survey& survey, const QString& name)
{
    return describe(reopened(survey, name).runs(Set::Tuning).front().table);
}

} // namespace

class ExportsTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsTheLayout_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* title, const QByteArray& text, const QByteArray& expected = {}) {
            QTest::newRow(title) << text << (expected.isEmpty() ? text : expected);
        };
        row("order, quotes and repeats", twoRecordings + "a_5,0,0,0,1\n");
        row("other columns",
            ",owl,notes,true__owl,site,id\n0,0.30000000000000004,\"1,2\",1,A,007\n1,5e-324,\"a \"\"b\"\"\",0,B,007\n");
        row("bare frames", "0.5,0.25\n0.1,0.2\n");
        row("nocall lines", "Begin Time (s)\tEnd Time (s)\tCommon Name\tConfidence\tBegin "
                            "Path\n0\t3\tnocall\t1\ta.wav\n0\t3\tOwl\t0.5\tb.wav\n");
        row("Audacity", "0\t3.0\tStrix aluco, Owl\t0.5\n");
        row("decimal commas", "file;start;end;owl;\na;1,5;1.000,5;0,5;\n", "file,start,end,owl\na,1.5,1000.5,0.5\n");
        row("logits", "file,start,end,label,logits\na,0,5,owl,0\n", "file,start,end,label,score\na,0,5,owl,0.5\n");
    }
    void keepsTheLayout()
    {
        QFETCH(QByteArray, text);
        Survey survey;
        survey.addScores(text);
        QTEST(exported(survey), "expected");
    }

    void comesBackEqualAfterARecipe_data()
    {
        QTest::addColumn<QByteArrayList>("files");
        QTest::addColumn<Step>("step");
        const std::pair<const char*, QByteArrayList> runs[]{
            {"wide", {twoRecordings}},
            {"sites", {"site,file,start,end,owl\nA,x.wav,0,2,0.5\nA,x.wav,2,4,0.25\nB,x.wav,0,2,0.1\n"}},
            {"frames", {"onset,offset,owl\n0,1,0.5\n1,2,0.1\n", "owl,onset,offset\n0.25,0,1\n"}},
            {"list", {"file,start,end,class,score\na,3,6,owl,0.5\na,9,12,jay,0.75\nb,0,3,owl,1\n"}},
            {"tables", {"start,end,class,score\n3,6,owl,0.5\n", "start,end,class,score\n0,3,jay,0.25\n"}},
            {"tracks", {"3.0\t6.0\tS a, Owl\t0.5\n", "0.0\t3.0\tG g, Jay\t0.25\n"}},
            {"clips", {"clip,class\n0.5_1_a_3.0s_6.0s.wav,owl\n"}}};
        const Step steps[]{makeStep("odds", {{"factors", QJsonObject{{"owl", 3}, {"Owl", 3}}}}), makeStep("pool"),
                           makeStep("pool", {{"window", 10}}), makeStep("smooth", {{"weights", QJsonArray{0, 0, 1}}})};
        for (const auto& [title, files] : runs) {
            for (const Step& step : steps)
                QTest::addRow("%s, %s %d", title, step.type->name, int(&step - steps)) << files << step;
        }
    }
    void comesBackEqualAfterARecipe()
    {
        QFETCH(QByteArrayList, files);
        QFETCH(Step, step);
        Survey survey;
        Input& input = survey.add(Input::Kind::Scores, {});
        for (const QByteArray& text : files)
            input.paths << survey.write(QString("r%1.txt").arg(input.paths.size()), text);
        const Recipe recipe{.steps = {step}};
        const ScoreTable expected = Pipeline({survey.table()}, recipe).output();
        exported(survey, recipe);
        const ScoreTable back = reopened(survey, "out.csv").runs(Set::Tuning).front().table;
        QString text = describe(back);
        if (expected.sparse) // A line stays when its score falls to 0.
            text.remove(QRegularExpression(R"(\w+ [\d-]+ \w+=0(; |$))")).remove(QRegularExpression("; $"));
        QCOMPARE(text, describe(expected));
    }

    void detectionsComeBackEqual_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"detections", "raven", "audacity"})
            QTest::newRow(format) << format;
    }
    void detectionsComeBackEqual()
    {
        QFETCH(QString, format);
        Survey survey;
        survey.addScores(twoRecordings);
        survey.addLabels("file,start,end,class,correct\na,5,10,owl,0\n");
        exported(survey, {}, {.format = exportFormatNamed(format)}, "out");
        QCOMPARE(scoresIn(survey, "out"), "a 5-10 =jay=0.875 Chirp, tweet=1; b 0-5 owl=0.5");
    }

    void detectionsAreForSpreadsheets()
    {
        Survey survey;
        survey.addScores("file,start,end,=owl\n@a.wav,0,3,0.5\n-b.wav,0,3,0.125\n");
        survey.addLabels("file,start,end,class,correct\n@a.wav,0,3,=owl,yes\n");
        Recipe recipe{0.6};
        recipe.setFactor("=owl", 3);
        QCOMPARE(exported(survey, recipe, {.format = exportFormatNamed("detections")}),
                 "\xEF\xBB\xBFrecording,start,end,class,score,raw_score,threshold,verdict\n'@a.wav,0,3,'=owl,0.75,0.5,"
                 "0.3333333333333333,right\n");
        QCOMPARE(describe(reopened(survey, "out.csv", Input::Kind::Labels).labels), "@a (partial): =owl 0-3");
    }

    void ravenTimesRunOnAcrossFiles()
    {
        Survey survey;
        survey.addScores("file,start,end,owl\na.wav,0,3,1\na.wav,3,6,0\nb.wav,3,6,1\n");
        const QByteArrayList last =
            exported(survey, {}, {.format = exportFormatNamed("raven")}).trimmed().split('\n').back().split('\t');
        QCOMPARE(QByteArrayList({last[3], last[4], last[14], last[15]}).join(' '), "9 12 b.wav 3");
    }

    void tracksStayApartAndInsideTheirFolder()
    {
        Survey survey;
        survey.addScores("file,start,end,owl\n../x,0,3,1\nsite/x,0,3,1\na?,0,3,1\nA*,0,3,1\n");
        exported(survey, {}, {.format = exportFormatNamed("audacity")}, "out");
        QCOMPARE(reopened(survey, "out").recordings.size(), 4);
    }

    void answersComeBackAsLabels()
    {
        Survey survey;
        survey.addScores("row_id,wren,Tawny Owl,nocall\nb_5,0.5,0.75,1\na_5,0.25,0,1\n");
        QCOMPARE(exported(survey, {}, {.format = exportFormatNamed("label-list")}),
                 "row_id,birds\nb_5,wren Tawny_Owl\na_5,nocall\n");
        exported(survey, {}, {.format = exportFormatNamed("birdclef-2022")}, "2022.csv");
        for (const char* name : {"out.csv", "2022.csv"}) {
            Survey both;
            both.inputs = survey.inputs;
            both.addLabels(survey.read(name));
            QCOMPARE(describe(both.load().labels), "a:; b: wren 0-5, Tawny Owl 0-5");
        }
    }

    void followsASample_data()
    {
        QTest::addColumn<QByteArray>("sample");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* title, const QByteArray& sample, const char* expected) {
            QTest::newRow(title) << sample << expected;
        };
        row("wide", "nocall;OWL;row_id;\n;;a_10;\n;;b_5;\n", "nocall,OWL,row_id\n0,0.75,a_10\n1,0.5,b_5\n");
        row("list", "row_id,birds\nb_5,x\na_5,x\n", "row_id,birds\nb_5,owl\na_5,nocall\n");
        row("2022", "row_id,target\nb_owl_5,False\na_owl_5,False\n", "row_id,target\nb_owl_5,True\na_owl_5,False\n");
        row("missing row", "row_id,owl\na_5,0\nb_10,0\n",
            R"(line 3: the scores lack 1 row of this sample, the first being "b_10")");
        row("missing class", "row_id,tit\na_5,0\n", R"(asks for the class "tit")");
        row("whole recordings", "id,owl\na,0\n", "add a pool step");
    }
    void followsASample()
    {
        QFETCH(QByteArray, sample);
        QFETCH(QString, expected);
        Survey survey;
        survey.addScores(twoRecordings);
        const QString error = errorOf([&] { exported(survey, {}, {.likePath = survey.write("sample.csv", sample)}); });
        if (expected.endsWith('\n'))
            QCOMPARE(error + survey.read("out.csv"), expected);
        else
            CALLTUNE_CONTAINS(error, expected);
    }

    void asksBeforeProbabilitiesMergeLogits()
    {
        Survey survey;
        survey.addScores("id,owl\na,40\nb,50\nc,-1\n");
        CALLTUNE_CONTAINS(errorOf([&] { exported(survey); }), "--write logit");
        QCOMPARE(exported(survey, {}, {.scale = Scale::Logit}), survey.read("scores.csv"));
        exported(survey, {}, {.scale = Scale::Logit}, "out.npy");
        QCOMPARE(scoresIn(survey, "out.npy"), "out 0-1 0=40; out 1-2 0=50; out 2-3 0=-1");
    }

    void neverReplacesAnInput()
    {
        Survey survey;
        survey.addScores(twoRecordings);
        survey.addLabels("1.0\t2.0\towl\n", "tracks/b.labels.txt");
        CALLTUNE_CONTAINS(errorOf([&] { exported(survey, {}, {}, "tracks/../scores.csv"); }), "is one of the inputs");
        CALLTUNE_CONTAINS(errorOf([&] { exported(survey, {}, {.format = exportFormatNamed("audacity")}, "tracks"); }),
                          "is one of the inputs");
        QCOMPARE(survey.read("scores.csv"), twoRecordings);
        QCOMPARE(QDir(survey.path("tracks")).entryList(QDir::Files), QStringList{"b.labels.txt"});
    }
};

CALLTUNE_TEST(ExportsTest)
#include "exports_test.moc"

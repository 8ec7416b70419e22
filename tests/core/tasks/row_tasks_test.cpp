#include "core/exports/export.h"
#include "core/fit/fit.h"
#include "core/fit/weighted_metric.h"
#include "core/project/load_workspace.h"
#include "core/project/project.h"
#include "core/project/proposal.h"
#include "core/tasks/rows/column_split.h"
#include "core/tasks/rows/row_demo.h"
#include "core/tasks/text/text_answers.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <random>

using namespace calltune;
using namespace calltune::test;

/// Multi-class, regression and text answers, from files to an export.
class RowTasksTest : public QObject
{
    Q_OBJECT

    Scratch m_folder;

    Workspace load(const QString& task, const QByteArray& truth, const QByteArrayList& runs) const
    {
        Inputs inputs{.list =
                          {
                              {Input::Kind::Labels, {m_folder.write("truth.csv", truth)}},
                          },
                      .task = namedIn(taskTypes(), task)};
        for (const QByteArray& run : runs)
            inputs.list << Input{Input::Kind::Scores,
                                 {m_folder.write(QString("run%1.csv").arg(inputs.list.size()), run)}};
        return loadWorkspace(inputs);
    }

    static Recipe stepsOf(const QByteArray& steps)
    {
        return Recipe::fromJson(
            QJsonDocument::fromJson(R"({"format": "calltune-recipe", "version": 1, "steps": [)" + steps + "]}")
                .object());
    }

    static double valueOf(const Workspace& workspace, const Recipe& recipe = {})
    {
        Analysis analysis(workspace.tables(Set::Tuning), workspace.labels, recipe);
        analysis.measure(workspace.task().metrics);
        return analysis.evaluation().value(*workspace.task().metrics.front());
    }

    QByteArray exported(const Workspace& workspace, const QByteArray& steps, const QString& sample = {}) const
    {
        exportScores(workspace, stepsOf(steps), {.path = m_folder.path("out.csv"), .likePath = sample});
        return m_folder.read("out.csv");
    }

    Workspace demoOf(const QString& task) const
    {
        return importPaths({}, writeRowDemo(*namedIn(taskTypes(), task), m_folder.path(task)));
    }

    static void addRowTasks()
    {
        QTest::addColumn<QString>("task");
        for (const TaskType* type : taskTypes().subspan(1))
            QTest::newRow(type->name) << type->name;
    }

private slots:
    void readsEachFormOfTrueClass_data()
    {
        QTest::addColumn<QByteArray>("truth");
        QTest::newRow("names") << QByteArray("id,animal\n2,emu\n1,Cat\n");
        QTest::newRow("flags") << QByteArray("emu,dog,cat,id\n0,0,1,1\n1,0,0,2\n");
        QTest::newRow("flags with a word, and the rest")
            << QByteArray("ID\tcat\tcat-is\tdog-is\n1\tTom\tTRUE\tFALSE\n2\tKit\tFALSE\tFALSE\n");
    }

    void readsEachFormOfTrueClass()
    {
        QFETCH(QByteArray, truth);
        const Workspace workspace = load("multiclass", truth, {"id,cat,dog,emu\n1,0.5,0.25,0.25\n2,0.1,0.3,0.1\n"});
        QCOMPARE(valueOf(workspace), -(std::log(0.5) + std::log(0.2)) / 2);
    }

    void renormalisesRowsAfterFactorsAndTemperature()
    {
        const Workspace workspace = load("multiclass", "id,label\nx,a\n", {"id,a,b\nx,0.2,0.8\n"});
        QCOMPARE(valueOf(workspace, stepsOf(R"({"step": "odds", "factors": {"a": 6}})")), -std::log(0.6));
        QCOMPARE(valueOf(workspace, stepsOf(R"({"step": "temperature", "value": 2})")), -std::log(1.0 / 3));
        QCOMPARE(exported(workspace, ""), "id,a,b\nx,0.2,0.8\n");
        QCOMPARE(valueOf(load("multiclass", "id,label\nx,a\n", {"id,a,b\nx,-1,0\n"})), std::log(1 + std::exp(1.0)));

        Analysis analysis(workspace.tables(Set::Tuning), workspace.labels, {});
        analysis.measure(workspace.task().metrics);
        QCOMPARE(analysis.curve(*workspace.task().metrics.front(), 0, std::array{1.0, 6.0}).back(), -std::log(0.6));
    }

    void joinsByIdAndWritesTheFirstLayout()
    {
        const Workspace workspace = load("regression", "id,x,y\nb.1,2,-4\nb.2,1,0\n",
                                         {"y,id,fold,x\n-1,b.2,0,1\n-3,b.1,1,2\n", "id,x,y\nb.1,4,-5\nb.2,2,1\n"});
        QCOMPARE(valueOf(workspace), std::sqrt((0.25 + 1) / 2) / 2);
        QCOMPARE(exported(workspace, ""), "y,id,fold,x\n0,b.2,0,1.5\n-4,b.1,1,3\n");
        QCOMPARE(exported(workspace, R"({"step": "affine", "scales": {"x": 0.2}, "offsets": {"y": 0.04}},
                                        {"step": "clip", "min": -2}, {"step": "round", "to": 0.1})",
                          m_folder.write("sample.csv", "id,x,y\nb.1,0,0\nb.2,0,0\n")),
                 "id,x,y\nb.1,0.6,-2\nb.2,0.3,0\n");
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QString>("task");
        QTest::addColumn<QByteArray>("truth");
        QTest::addColumn<QByteArrayList>("runs");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* message, const char* task, const QByteArray& truth,
                            const QByteArrayList& runs) { QTest::newRow(message) << task << truth << runs << message; };
        const QByteArray both = "id,x\na,1\nb,2\n";
        add(R"(truth.csv: lacks 1 id that run1.csv has: "b")", "regression", "id,x\na,1\n", {both});
        add(R"(run1.csv: lacks 1 id that truth.csv has: "b")", "regression", both, {"id,x\na,1\n"});
        add(R"(run2.csv: lacks 1 id that run1.csv has: "a")", "regression", both, {both, "id,x\nb,1\nc,2\n"});
        add(R"(line 4, column "x": gives the id "a" a second)", "regression", both, {both + "a,3\n"});
        add(R"(gives the id "a" a second, different truth)", "regression", both + "a,3\n", {both});
        add(R"(line 3, column "x": is empty)", "regression", "id,x\na,1\nb,\n", {both});
        add("is not a finite number", "regression", both, {"id,x\na,1\nb,inf\n"});
        add("has no column of ids", "regression", both, {"x,y\n1.5,2.5\n"});
        add("only one class is", "multiclass", "id,a,b\nx,1,1\n", {"id,a,b\nx,0.2,0.8\n"});
        add(R"("c" is not a class)", "multiclass", "id,label\nx,a\ny,a\nz,c\n", {"id,a,b\nx,0.2,0.8\n"});
        add(R"(gives every class 0 for "x")", "multiclass", "id,label\nx,a\n", {"id,a,b\nx,0,0\n"});
    }

    void namesWhatIsWrong()
    {
        QFETCH(QString, task);
        QFETCH(QByteArray, truth);
        QFETCH(QByteArrayList, runs);
        QFETCH(QString, message);
        const QString error = errorOf([&] { load(task, truth, runs); });
        QVERIFY2(error.contains(message), qPrintable(error));
    }

    void refusesTheStepsOfOtherTasks()
    {
        const Workspace workspace = load("regression", "id,x\na,1\n", {"id,x\na,1\n"});
        QVERIFY(
            errorOf([&] { valueOf(workspace, stepsOf(R"({"step": "strip"})")); }).contains(R"(has no step "strip")"));
        QVERIFY(errorOf([&] {
                    valueOf(workspace, stepsOf(R"({"step": "blend", "method": "logit"})"));
                }).contains("needs probabilities"));
        QVERIFY(fitProblem(*fitMethodNamed("smooth"), workspace).contains("has no method"));
    }

    void votesOnWords()
    {
        const std::array equal{1.0 / 3, 1.0 / 3, 1.0 / 3};
        QCOMPARE(answers::vote({"b A", "a b c", "x"}, equal), "b A");
        QCOMPARE(answers::vote({"a b", "b c", "c a"}, equal), "a b c");
        QCOMPARE(answers::vote({"a", "b", "c"}, std::array{0.3, 0.4, 0.3}), "b");
        QCOMPARE(answers::vote({"a b", "b c"}, std::array{0.5, 0.5}), "b");
        QCOMPARE(answers::vote({"", "a", "b"}, equal), "");
        QCOMPARE(answers::jaccardOf(u"", u" "), 1.0);
        QCOMPARE(answers::jaccardOf(u"Red red kite", u"red"), 0.5);
    }

    void stripsAllButPairedBrackets()
    {
        for (const auto& [text, wanted] : {std::pair<QString, QString>(" गांधी। ", "गांधी"),
                                           {"“சென்னை”.", "சென்னை"},
                                           {"(a)", "a"},
                                           {"(a) b [c],", "(a) b [c]"},
                                           {"a (b", "a (b"},
                                           {"a b)", "a b"},
                                           {"?!", ""}})
            QCOMPARE(answers::stripped(text).toString(), wanted);
    }

    void keepsEmptyAndQuotedAnswers()
    {
        const QByteArray run = "id,PredictionString\nq1,\"a, \"\"b\"\"\"\nq2,\n";
        const Workspace workspace = load("text", "id,context,answer_text\nq2,\"one\ntwo\",\nq1,x,\"a,\"\n", {run});
        QCOMPARE(valueOf(workspace), 0.75);
        QCOMPARE(exported(workspace, ""), run);
    }

    void averagesFoldsOnTheSameIdsAndJoinsOthers()
    {
        m_folder.write("folds/labels.csv", "id,x\na,2\nb,4\n");
        m_folder.write("folds/oof_fold0.csv", "id,x\na,2.125\n");
        m_folder.write("folds/oof_fold1.csv", "id,x\nb,4.125\n");
        m_folder.write("folds/test_fold0.csv", "id,x\nc,1\nd,2\n");
        m_folder.write("folds/test_fold1.csv", "id,x\nd,4\nc,2\n");
        const Workspace workspace = importPaths({}, {m_folder.path("folds")});
        QCOMPARE(valueOf(workspace), 0.125);
        exportScores(workspace, {}, {.path = m_folder.path("out.csv"), .set = workspace.exportSet()});
        QCOMPARE(m_folder.read("out.csv"), "id,x\nc,1.5\nd,3\n");
    }

    void pairsTargetsWithTheirRunsByName()
    {
        QStringList paths{m_folder.write("k/labels.csv", "id,x,y\na,2,1\nb,4,1\n")};
        for (const char* name : {"oof_a", "oof_b"})
            paths << m_folder.write(QString("k/%1.csv").arg(name), "id,x\na,2.125\nb,4.125\n");
        for (const char* name : {"submission_b", "submission_a"})
            paths << m_folder.write(QString("k/%1.csv").arg(name), "id,x\nc,1\n");
        const Workspace workspace = importPaths({}, paths);
        QCOMPARE(workspace.runs(Set::Target).front().name, "submission_a");
        QVERIFY(workspace.notes.join(' ').contains("no run predicts, and that no metric counts: y"));
    }

    void tellsLogitsFromRounding()
    {
        const QByteArray truth = "id,label\nx,a\ny,b\n";
        QCOMPARE(valueOf(load("multiclass", truth, {"id,a,b,c\nx,0.5,0.5,-1e-9\ny,0.5,0.5,0\n"})), std::log(2));
        const QStringList paths{m_folder.write("z/truth.csv", truth),
                                m_folder.write("z/model.csv", "id,a,b\nx,3.123,2.5\ny,-4.321,7.1\n")};
        QCOMPARE(importPaths({}, paths).task().name, "multiclass");
    }

    void leavesLogitsAndRecordingsToMultiLabel()
    {
        const QString truth = m_folder.write("tags/truth.csv", "id,a,b\nx,1,1\ny,0,1\n");
        QVERIFY(importPaths({}, {truth, m_folder.write("tags/logits.csv", "id,a,b\nx,3.123,2.5\ny,-4.321,7.1\n")})
                    .task()
                    .isSound());
        QVERIFY(importPaths({}, {m_folder.write("tags/soft.csv", "recording_id,a,b\nx,0.25,0.75\n")}).task().isSound());
    }

    void proposesTunesAndSavesEachDemo_data() { addRowTasks(); }

    void proposesTunesAndSavesEachDemo()
    {
        QFETCH(QString, task);
        const Workspace workspace = demoOf(task);
        QCOMPARE(workspace.task().name, task);
        QCOMPARE(workspace.runs(Set::Target).size(), workspace.runs(Set::Tuning).size());
        QVERIFY(workspace.inputs.has(Input::Kind::Details) && !workspace.inputs.has(Input::Kind::Skipped));

        const FitResult result = fit(workspace, {}, {});
        QVERIFY2(result.changed && result.heldOut->isClearGain(), qPrintable(result.summary));
        QCOMPARE(result.fitted->before, valueOf(workspace));
        QCOMPARE(result.fitted->after, valueOf(workspace, result.recipe));
        for (const FitMethod* method : workspace.task().fits)
            QVERIFY(fit(workspace, result.recipe, {.method = method, .byClass = true}).heldOut);

        const Project project{workspace.inputs, {result.recipe}};
        const Project read = Project::fromJson(project.toJson(m_folder.path()), m_folder.path());
        QVERIFY(read.inputs == project.inputs && read.work.recipe == result.recipe);
    }

    void findsTheBestRunForEachTarget()
    {
        const Workspace workspace = demoOf("regression");
        const Recipe tuned = fit(workspace, {}, {}).recipe;
        const Recipe best = fit(workspace, tuned, {.method = fitMethodNamed("best-run")}).recipe;
        QCOMPARE(best.steps.front()["weights"]["grammar"].toArray(), QJsonArray({0, 1, 0}));
        QVERIFY(valueOf(workspace, fit(workspace, tuned, {.method = fitMethodNamed("blend"), .byClass = true}).recipe) <
                valueOf(workspace, best));
    }

    void splitsAndWeighsAsIfTheRowsStoodAlone_data() { addRowTasks(); }

    void splitsAndWeighsAsIfTheRowsStoodAlone()
    {
        QFETCH(QString, task);
        const Workspace workspace = demoOf(task);
        const Analysis analysis(workspace.tables(Set::Tuning), workspace.labels, {});
        const Metric& metric = *workspace.task().metrics.front();
        const ColumnSplit split =
            splitByColumn(analysis, workspace.details, columnsToSplitBy(workspace.details).value(0), {&metric});
        QVERIFY(split.measured.size() > 1);
        for (const GroupMeasures& group : split.measured) {
            Workspace alone = workspace;
            alone.labels.recordings.removeIf([&](const auto& entry) {
                return split.groups.ofRecording[analysis.table().rows->indexOf(entry.key())] != group.group;
            });
            QCOMPARE(group.values.front(), valueOf(alone));
            Weightings only(int(split.groups.names.size()), 1);
            only.at(group.group, 0) = 2;
            const Scored scored = scoredOf(analysis.table(), analysis.sharedTruth(), 0.5);
            QCOMPARE(weightedValues(scored, metric, split.groups.ofRecording, only).front(), valueOf(alone));
        }
    }

    void knobsSetWhatTheyGetAndLeaveNoTrace_data() { addRowTasks(); }

    void knobsSetWhatTheyGetAndLeaveNoTrace()
    {
        QFETCH(QString, task);
        const auto workspace = std::make_shared<const Workspace>(demoOf(task));
        const std::vector<ScoreTable> runs = workspace->tables(Set::Tuning);
        const RowScene scene{workspace, runs, {"a", "b", "c"}, {runs, workspace->labels, {}}};
        std::mt19937 random(1);
        for (const Knob& knob : workspace->task().rows->knobs(scene)) {
            const double value = knob.valueAt(std::uniform_real_distribution(0.6, 1.0)(random));
            const Recipe moved = knob.set({}, value);
            QCOMPARE(knob.get(moved), value);
            QVERIFY(knob.set(moved, knob.neutral) == Recipe());
            QVERIFY(Recipe::fromJson(moved.toJson()) == moved);
            const KnobCurve curve = curveOf(knob, scene, moved, *workspace->task().metrics.front());
            QCOMPARE(curve.values.at(std::ranges::find(curve.settings, value) - curve.settings.begin()),
                     valueOf(*workspace, moved));
        }
    }
};

CALLTUNE_TEST(RowTasksTest)
#include "row_tasks_test.moc"

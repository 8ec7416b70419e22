#include "core/project/load_workspace.h"
#include "core/project/project_file.h"
#include "core/project/proposal.h"
#include "core/recipe/step_types.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

namespace {

using DroppedFiles = QList<std::pair<QString, QByteArray>>;

/// As in "labels truth.csv; scores folds".
QString proposalOf(const Workspace& workspace)
{
    QStringList lines;
    for (const Input& input : workspace.inputs.list)
        lines << inputKinds()[int(input.kind)].name + (' ' + input.title());
    lines.sort();
    return lines.join("; ");
}

} // namespace

class ProjectTest : public QObject
{
    Q_OBJECT

private slots:
    void proposesWhatAFolderHolds_data()
    {
        QTest::addColumn<DroppedFiles>("files");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* title, const DroppedFiles& files, const char* expected) {
            QTest::newRow(title) << files << expected;
        };
        const QByteArray a = "id,owl\na,0.5\n";
        const QByteArray b = "id,owl\nb,0.25\n";
        const QByteArray truth = "id,owl\na,1\nb,0\n";
        const QByteArray frames = "onset,offset,owl\n0,1,0.5\n";
        const QByteArray list = "Start (s),End (s),Common name,Confidence\n0,3,Owl,0.5\n";
        row("a competition",
            {{"oof/fold0.csv", a},
             {"oof/fold1.csv", b},
             {"test.csv", "id,owl\nz,0.5\n"},
             {"train.csv", truth},
             {"train_fp.csv", "id,species\nb,owl\n"},
             {"sample_submission.csv", a},
             {"audio/a.wav", ""},
             {"audio/b.ogg", ""},
             {"taxonomy.csv", "species_code,common_name\nowl,Tawny Owl\n"}},
            "absent train_fp.csv; audio audio; labels train.csv; names taxonomy.csv; scores oof; skipped "
            "sample_submission.csv; target-scores test.csv");
        row("a failed run", {{"failed.csv", "id,owl\na,\n"}}, "skipped failed.csv");
        row("two models", {{"big.csv", a}, {"small.csv", a}}, "scores big.csv; scores small.csv");
        row("folds of one test set", {{"fold0.csv", a}, {"fold1.csv", a}}, "scores drop");
        row("two models' frames",
            {{"big/a.csv", frames}, {"big/b.csv", frames}, {"small/a.csv", frames}, {"small/b.csv", frames}},
            "scores big; scores small");
        row("one model at two sites", {{"north/scores.csv", a}, {"south/scores.csv", b}, {"truth.csv", truth}},
            "labels truth.csv; scores drop");
        row("a survey",
            {{"birdnet/A/x.csv", list},
             {"birdnet/B/x.csv", list},
             {"tracks/A/x.txt", "1.0\t2.0\tOwl\n"},
             {"tracks/B/x.txt", ""}},
            "labels tracks; scores birdnet");
        row("verdicts", {{"owl.csv", "clip,correct\n0.5_1_a_0.0s_3.0s.wav,1\n"}}, "labels owl.csv; scores owl.csv");
        row("a bad file beside good ones",
            {{"1.csv", a}, {"2.csv", "id,owl\na,\n"}, {"readme.txt", "Notes on the survey\n"}},
            "scores 1.csv; skipped 2.csv; skipped readme.txt");
    }
    void proposesWhatAFolderHolds()
    {
        QFETCH(DroppedFiles, files);
        const Scratch scratch;
        for (const auto& [name, bytes] : files)
            scratch.write("drop/" + name, bytes);
        const Workspace workspace = importPaths({}, {scratch.path("drop")});
        QTEST(proposalOf(workspace), "expected");
        for (const Input& input : workspace.inputs.list)
            QCOMPARE(input.note.isEmpty(), input.kind != Input::Kind::Skipped);
        QCOMPARE(proposalOf(importPaths(workspace.inputs, {scratch.path("drop")})), proposalOf(workspace));
    }

    void blamesTheInputAtFault()
    {
        Survey survey;
        survey.addScores("id,owl\na,0.5\n");
        survey.addLabels("id,owl\na,7\n");
        try {
            survey.load();
            QFAIL("The labels were accepted.");
        } catch (const InputError& error) {
            QCOMPARE(error.input, 1);
        }
    }

    void stopsWhenAsked()
    {
        Survey survey;
        survey.addScores("id,owl\na,0.5\n");
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, loadWorkspace(survey.inputs, {stop.get_token()}));
    }

    void comesBackEqualAndMovesWithItsFolder()
    {
        const Scratch scratch;
        const auto projectIn = [&](const QString& folder) {
            const auto path = [&](const char* name) { return scratch.path(folder + '/' + name); };
            const ReadOptions options{Scale::Logit,
                                      0.1,
                                      5.0,
                                      path("classes.txt"),
                                      path("rows.txt"),
                                      "windows-1252",
                                      {{"take", Role::Recording}}};
            Project project;
            project.inputs = {{{Input::Kind::TargetScores, {path("é/1.csv"), path("2.csv")}, options},
                               {Input::Kind::Skipped, {path("x")}, {}, "Why"}},
                              true,
                              path("only.txt"),
                              {"noise"},
                              {{"3", "s3"}}};
            project.work.recipe = {0.3, {makeStep("pool", {{"window", 5}})}};
            project.work.recipe.setFactor("owl", 1.0 / 3);
            project.work.locked = {"owl", "jay"};
            project.view.set = Set::Target;
            project.view.run = 1;
            project.view.recording = "a";
            project.view.pinned = {"jay"};
            project.view.names = NameStyle::Code;
            return project;
        };
        ProjectFile().save(projectIn("here"), scratch.write("here/p.calltune", {}));
        QVERIFY(QDir(scratch.path()).rename("here", "there"));
        QVERIFY(ProjectFile::read(scratch.path("there/p.calltune")).project() == projectIn("there"));
        QVERIFY(Project::fromJson(Project().toJson(scratch.path()), scratch.path()) == Project());

        const QString later = scratch.write("later.calltune", R"({"format": "calltune-project", "version": 99})");
        CALLTUNE_CONTAINS(errorOf([&] { ProjectFile::read(later).project(); }), "later.calltune: This is version 99");
    }
};

CALLTUNE_TEST(ProjectTest)
#include "project_test.moc"

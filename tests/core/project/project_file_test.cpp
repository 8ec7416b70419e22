#include "core/base/json_file.h"
#include "core/project/draft.h"
#include "core/project/merge.h"
#include "core/project/project_file.h"
#include "core/project/relocation.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTest>

#include <random>
#include <thread>

using namespace calltune;
using namespace calltune::test;

namespace {

Annotation verdictAt(double start, Presence presence = Presence::Present)
{
    return {"owl", {start, start + 5}, presence, Annotation::Kind::QueuedVerdict};
}

/// Whether `whole` says all that `part` does.
bool jsonHolds(const QJsonValue& whole, const QJsonValue& part)
{
    if (part.isObject())
        return std::ranges::all_of(part.toObject().keys(),
                                   [&](const QString& key) { return jsonHolds(whole[key], part[key]); });
    if (!part.isArray())
        return whole == part;
    return std::ranges::equal(whole.toArray().toVariantList(), part.toArray().toVariantList(),
                              [](const QVariant& one, const QVariant& other) {
                                  return jsonHolds(QJsonValue::fromVariant(one), QJsonValue::fromVariant(other));
                              });
}

/// One window's hold on a project.
struct ProjectHolder {
    explicit ProjectHolder(const QString& path) : file(ProjectFile::read(path)), project(file.project()) {}

    QString save() { return file.save(project, file.path()).join(' '); }
    QString load()
    {
        QStringList notes;
        loadProject(project, notes);
        return notes.join(' ');
    }

    ProjectFile file;
    Project project;
};

} // namespace

class ProjectFileTest : public QObject
{
    Q_OBJECT

private slots:
    void opensVersionOneWhole()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        QJsonObject old = readJsonFile(path);
        QCOMPARE(old.take("version"), 1);
        ProjectHolder holder(path);
        QCOMPARE(holder.load(), QString());
        holder.save();
        QVERIFY(jsonHolds(readJsonFile(path), old));

        QCOMPARE(runCliIn(scratch.path(), "apply survey/survey.calltune -o now.csv").status, 0);
        QCOMPARE(scratch.read("now.csv"), scratch.read("survey/blend_calibrated.csv"));
    }

    void opensVersionTwoWhole()
    {
        const Scratch scratch;
        copyOldProject(scratch);
        const QString path = scratch.path("survey/two.calltune");
        QVERIFY(QFile::copy(sourcePath("tests/fixtures/version-2.calltune"), path));
        QJsonObject old = readJsonFile(path);
        QCOMPARE(old.take("version"), 2);
        old.remove("fingerprints"); // Copies have other dates.
        ProjectHolder holder(path);
        QCOMPARE(holder.load(), QString());
        QCOMPARE(holder.project.annotations.size(), 2);
        holder.save();
        QVERIFY(jsonHolds(readJsonFile(path), old));
    }

    void servesTheCommandLine()
    {
        const Scratch scratch;
        ProjectHolder holder(copyOldProject(scratch));
        const auto run = [&](const QString& words) { return runCliIn(scratch.path("survey"), words); };
        const QByteArray before = run("score survey.calltune").output;
        holder.project.annotations["dawn2"] = {verdictAt(0, Presence::Absent)};
        holder.load();
        holder.save();
        const ProgramResult after = run("score --project survey.calltune");
        QCOMPARE(after.status, 0);
        QVERIFY(after.output != before);

        holder.project.work.segments.levels = {0.125, 0.25};
        holder.save();
        QCOMPARE(run("segments survey.calltune").output,
                 run("segments survey.calltune --low 0.125 --high 0.25").output);
        QVERIFY(run("segments survey.calltune").output != run("segments survey.calltune --high 0.9").output);

        CALLTUNE_CONTAINS(run("apply survey.calltune -o survey.calltune").messages, "is one of the inputs");
        QCOMPARE(run("info big.csv").status, 2);
        QCOMPARE(run("info survey.calltune --scale logit").status, 2);
        QCOMPARE(run("fit survey.calltune --method prior -o fitted.json").status, 0);
        QCOMPARE(Recipe::load(scratch.path("survey/fitted.json")).factor("wren"), 0.4882);
        CALLTUNE_CONTAINS(
            run("apply survey.calltune -o a.csv --target-scores big.csv --target-scores small.csv").output, "24 rows");

        scratch.write("survey/labels.csv", scratch.read("survey/labels.csv").replace("owl", "jay"));
        CALLTUNE_CONTAINS(run("info survey.calltune").messages, "Changed since the project was saved: labels.csv.");
        QFile::remove(scratch.path("survey/names.csv"));
        CALLTUNE_CONTAINS(run("info survey.calltune").messages, "names.csv: does not exist. If it has moved");
    }

    void noticesChangesButNotCopies()
    {
        const Scratch scratch;
        const auto printsIn = [&](const QString& folder, const Fingerprints& known = {}) {
            return fingerprintsOf({{{Input::Kind::Scores, {scratch.path(folder + "/big.csv")}},
                                    {Input::Kind::Audio, {scratch.path(folder + "/audio")}}}},
                                  known);
        };
        const auto setTime = [&](const QString& name, qint64 seconds) {
            QFile file(scratch.path(name));
            QVERIFY(file.open(QIODevice::Append));
            QVERIFY(file.setFileTime(QDateTime::fromSecsSinceEpoch(seconds), QFile::FileModificationTime));
        };
        QByteArray big(5 << 20, '1');
        scratch.write("a/big.csv", big);
        scratch.write("a/audio/x/1.wav", "one");
        setTime("a/big.csv", 1000);
        const Fingerprints before = printsIn("a");

        setTime("a/big.csv", 2000);
        setTime("a/audio/x/1.wav", 2000);
        scratch.write("a/audio/notes.txt", "no recording");
        QCOMPARE(changedInputs(before, printsIn("a", before)), QStringList());

        big[3'333'333] = '2';
        scratch.write("a/big.csv", big);
        scratch.write("a/audio/x/1.wav", "two");
        QCOMPARE(changedInputs(before, printsIn("a", before)), QStringList({"audio", "big.csv"}));

        // A large file of the known size and time is not read.
        setTime("a/big.csv", 1000);
        scratch.write("a/audio/2.wav", "");
        QCOMPARE(changedInputs(before, printsIn("a", before)), QStringList{"audio (1 more file)"});
    }

    void findsWhatStayedBehind()
    {
        const Scratch scratch;
        ProjectHolder holder(copyOldProject(scratch));
        holder.load();
        holder.file.save(holder.project, scratch.write("work/p.calltune", {}));
        QDir().mkpath(scratch.path("deep/er"));
        QVERIFY(QDir(scratch.path()).rename("work", "deep/er/work"));
        ProjectHolder moved(scratch.path("deep/er/work/p.calltune"));
        QVERIFY(moved.project.inputs == holder.project.inputs);
        QVERIFY(moved.project.fingerprints == holder.project.fingerprints);
    }

    void relocatesSiblings()
    {
        const Scratch scratch;
        const auto projectIn = [&](const QString& folder) {
            const auto path = [&](const char* name) { return scratch.path(folder + name); };
            return Project{{{{Input::Kind::Scores, {path("/big/oof.csv")}, {.classesFile = path("/classes.txt")}},
                             {Input::Kind::Scores, {path("/small/oof.csv")}},
                             {Input::Kind::Audio, {path("/audio")}}}}};
        };
        for (const char* name : {"big/oof.csv", "small/oof.csv", "classes.txt", "audio/a.wav"})
            scratch.write(QString("new/place/") + name, "x");
        const Project lost = projectIn("old");
        QCOMPARE(missingPaths(lost.inputs).size(), 4);
        const auto locate = [&](const char* name, const char* found) {
            return relocated(lost, scratch.path(name), scratch.path(found));
        };
        QVERIFY(locate("old/big/oof.csv", "new/place/big/oof.csv") == projectIn("new/place"));
        QVERIFY(locate("old/audio", "new/place/audio") == projectIn("new/place"));
        QVERIFY(locate("old/audio", "new/place") == projectIn("new/place"));

        // One model's file must not stand in for the other's.
        scratch.write("flat/oof.csv", "x");
        scratch.write("flat/classes.txt", "x");
        const Project partly = locate("old/big/oof.csv", "flat/oof.csv");
        QCOMPARE(missingPaths(partly.inputs).size(), 2);
        QCOMPARE(withoutPath(partly, scratch.path("old/audio")).inputs.list.size(), 2);
    }

    void keepsTheWorkOfBothWindows()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        ProjectHolder first(path);
        ProjectHolder second(path);
        first.project.annotations = {{"dawn1", {verdictAt(0), verdictAt(10)}}};
        first.project.work.recipe.setFactor("owl", 2);
        first.project.work.runs.add("First", {}, {});
        first.project.work.prevalences["jay"] = 0.5;
        first.project.work.locked = {"owl"};
        second.project.annotations = {{"dawn1", {verdictAt(5)}}, {"dawn2", {verdictAt(0)}}};
        second.project.work.recipe.setFactor("owl", 3);
        second.project.work.runs.add("Second", {}, {});
        second.project.work.prevalences["wren"] = 0.125;
        second.project.work.locked << "jay";
        QCOMPARE(first.save(), QString());
        QCOMPARE(second.file.state(), ProjectFile::State::HasOthersWork);
        CALLTUNE_CONTAINS(second.save(), "From another window");

        first.project.annotations["dawn1"].removeLast();
        QCOMPARE(first.save(), QString());
        const Project both = ProjectFile::read(path).project();
        QVERIFY(both.annotations == Annotations({{"dawn1", {verdictAt(0), verdictAt(5)}}, {"dawn2", {verdictAt(0)}}}));
        QCOMPARE(both.work.recipe.factor("owl"), 3);
        QStringList names;
        for (const Snapshot& snapshot : both.work.runs.snapshots)
            names << snapshot.name;
        QCOMPARE(names.join(", "), "Snapshot 1, Second, First, From another window");
        QCOMPARE(both.work.runs.snapshots.back().recipe.factor("owl"), 2);
        QCOMPARE(both.work.runs.notes["snapshot:1"].leaderboard, 0.9);
        QCOMPARE(both.work.prevalences.size(), 3);
        QCOMPARE(both.work.locked, QSet<QString>({"owl", "jay"}));
    }

    void keepsACopyWhereTheyDisagree()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        ProjectHolder first(path);
        ProjectHolder second(path);
        first.project.annotations["dawn1"] = {verdictAt(0)};
        second.project.annotations["dawn1"] = {verdictAt(0, Presence::Absent)};
        first.save();
        CALLTUNE_CONTAINS(second.save(), "differ on 1 edit or verdict");
        QVERIFY(ProjectFile::read(path).project() == second.project);
        QVERIFY(ProjectFile::read(scratch.path("survey/survey (other version).calltune")).project() == first.project);

        ProjectFile().save({}, path);
        QCOMPARE(second.file.state(), ProjectFile::State::Lost);
        CALLTUNE_CONTAINS(second.save(), "other version 2");
        QVERIFY(ProjectFile::read(path).project() == second.project);
    }

    void countsABandOnceWhenBothSampleIt()
    {
        const auto sampled = [](const char* className, double start, double chance, Presence presence = {}) {
            return Annotation{className, {start, start + 5}, presence, Annotation::Kind::SampledVerdict, chance};
        };
        const auto with = [](const QList<Annotation>& list) { return Project{.annotations = {{"dawn", list}}}; };
        const Project base = with({sampled("owl", 0, 0.1), sampled("jay", 0, 0.25)});
        const Project mine =
            with({sampled("owl", 0, 0.3), sampled("jay", 0, 0.25), sampled("owl", 5, 0.3), sampled("owl", 10, 0.3)});
        const Project theirs = with({sampled("jay", 0, 0.5), sampled("owl", 0, 0.2, Presence::Absent),
                                     sampled("owl", 15, 0.2), sampled("jay", 5, 0.5)});
        const MergedProject merged = mergeProjects(base, mine, theirs);
        QCOMPARE(merged.conflicts, QStringList());
        QVERIFY(merged.project ==
                with({sampled("jay", 0, 0.5), sampled("owl", 0, 0.3, Presence::Absent), sampled("owl", 15, 1),
                      sampled("jay", 5, 0.5), sampled("owl", 5, 0.3), sampled("owl", 10, 0.3)}));
    }

    void losesNothingWhenManySaveAtOnce()
    {
        const Scratch scratch;
        const QString path = copyOldProject(scratch);
        std::vector<std::jthread> windows;
        windows.reserve(3);
        for (int window = 0; window < 3; ++window) {
            windows.emplace_back([&path, window] {
                ProjectHolder holder(path);
                for (int turn = 0; turn < 8; ++turn) {
                    holder.project.annotations["dawn1"] << verdictAt(5 * (3 * turn + window));
                    holder.save();
                }
            });
        }
        windows.clear();
        QCOMPARE(ProjectFile::read(path).project().annotations["dawn1"].size(), 24);
    }

    void readsADraftAsItWasLastWritten()
    {
        const Scratch scratch;
        ProjectHolder holder(copyOldProject(scratch));
        Project& project = holder.project;
        std::mt19937 random(7);
        QList<std::pair<qint64, Project>> states;
        const QString path = Draft::newPathIn(scratch.path("drafts"));
        {
            Draft draft(path);
            for (int step = 0; step < 40; ++step) {
                const QString recording = QString("dawn%1").arg(random() % 3);
                if (random() % 5 == 0)
                    project.annotations.remove(recording);
                else if (random() % 4 == 0)
                    project.work.recipe.setFactor("owl", 1.0 + double(random() % 99));
                else
                    addAnnotation(project.annotations[recording], verdictAt(5.0 * double(random() % 9)));
                project.view.recording = recording;
                draft.write(holder.file, project);
                states.emplaceBack(QFileInfo(path).size(), project);
            }
            QVERIFY(abandonedWork(scratch.path("drafts")).isEmpty());
        }
        for (; states.size() > 1; states.removeLast()) {
            const qint64 whole = states[states.size() - 2].first;
            QVERIFY(QFile::resize(path, whole + qint64(random() % (states.back().first - whole - 1))));
            QVERIFY(abandonedWork(scratch.path("drafts")).at(0).project == states[states.size() - 2].second);
        }
    }

    void takesADraftToTheMovedAndChangedProject()
    {
        const Scratch scratch;
        ProjectHolder crashed(copyOldProject(scratch));
        crashed.file.save(crashed.project, scratch.path("survey/p.calltune"));
        ProjectHolder other(crashed.file.path());
        crashed.project.annotations["dawn1"] = {verdictAt(0)};
        Draft(Draft::newPathIn(scratch.path("drafts"))).write(crashed.file, crashed.project);
        other.project.annotations["dawn2"] = {verdictAt(0)};
        other.save();
        QVERIFY(QDir(scratch.path()).rename("survey", "moved"));

        const UnsavedWork work = abandonedWork(scratch.path("drafts")).at(0);
        QCOMPARE(work.summary(), "p (1 verdict)");
        QVERIFY(!work.belongsTo(ProjectFile::read(scratch.path("moved/survey.calltune"))));
        const ProjectFile moved = ProjectFile::read(scratch.path("moved/p.calltune"));
        QVERIFY(work.belongsTo(moved));
        QCOMPARE(work.on(moved).project.annotations.size(), 2);
        QVERIFY(missingPaths(work.on(moved).project.inputs).isEmpty());
    }
};

CALLTUNE_TEST(ProjectFileTest)
#include "project_file_test.moc"

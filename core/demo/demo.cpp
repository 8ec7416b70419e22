#include "core/demo/demo.h"

#include "core/audio/wav_file.h"
#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/demo/contents.h"
#include "core/demo/soundscape.h"

#include <QDir>

#include <atomic>

namespace calltune {
namespace {

constexpr int tuningScenes = 12;
constexpr int targetScenes = 4;

/// The demo's README says that it is whole. While it is written, a file of the second name stands in.
constexpr auto demoReadmeName = "README.txt";
constexpr auto demoUnfinishedName = "UNFINISHED.txt";

bool isDemoNote(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.readLine(64).startsWith(demo::noteTitle);
}

QString demoAudioPath(const DemoFiles& files, int scene)
{
    return QDir(scene < tuningScenes ? files.audio : files.targetAudio).filePath(demo::sceneFileName(scene));
}

QStringList demoDataPaths(const DemoFiles& files)
{
    QStringList paths = QStringList{files.labels, files.recipe, files.trueFactors} + files.runs + files.targetRuns;
    for (int scene = 0; scene < tuningScenes + targetScenes; ++scene)
        paths << demoAudioPath(files, scene);
    return paths;
}

/// Makes the folders, and marks them as holding an unfinished demo.
void beginDemo(const QDir& folder, const DemoFiles& files)
{
    const QString readme = folder.filePath(demoReadmeName);
    const QString unfinished = folder.filePath(demoUnfinishedName);
    if (!isDemoNote(readme) && !isDemoNote(unfinished)) {
        for (const QString& path : demoDataPaths(files) + QStringList{readme, unfinished}) {
            if (QFile::exists(path))
                throw Error(path, "is not part of a demo, and would be replaced. Choose an empty folder.");
        }
    }
    for (const QString& path : {files.audio, files.targetAudio}) {
        if (!QDir().mkpath(path))
            throw Error(path, "cannot be made. Choose a folder that you may write to.");
    }
    writeFile(unfinished, QByteArray(demo::noteTitle) + ", not written to its end. Write it again.\n");
    if (QFile::exists(readme) && !QFile::remove(readme))
        throw Error(readme, "cannot be replaced.");
}

void writeDemoTables(const DemoFiles& files, std::span<const demo::Scene> scenes, demo::Random random)
{
    std::vector<demo::SpeciesScores> scores(demo::allSpecies().size());
    for (int species = 0; species < std::ssize(scores); ++species)
        scores[species] = demo::simulateModels(scenes, species, random.fork());
    for (int model = 0; model < demo::modelCount; ++model) {
        writeFile(files.runs[model], demo::scoresCsv(scenes, 0, tuningScenes, scores, model));
        writeFile(files.targetRuns[model], demo::scoresCsv(scenes, tuningScenes, targetScenes, scores, model));
    }
    writeFile(files.labels, demo::labelsCsv(scenes.first(tuningScenes)));
    writeFile(files.trueFactors, demo::trueFactorsCsv(scores));
    writeFile(files.recipe, demo::recipeJson(scores));
}

} // namespace

DemoFiles demoFilesIn(const QString& folder)
{
    const auto path = [root = QDir(folder)](const char* name) { return root.filePath(name); };
    return {.audio = path("tuning/audio"),
            .labels = path("tuning/labels.csv"),
            .targetAudio = path("target/audio"),
            .recipe = path("example_recipe.json"),
            .trueFactors = path("true_factors.csv"),
            .runs = {path("tuning/model_a.csv"), path("tuning/model_b.csv")},
            .targetRuns = {path("target/model_a.csv"), path("target/model_b.csv")}};
}

bool hasDemo(const QString& folder)
{
    return isDemoNote(QDir(folder).filePath(demoReadmeName)) &&
           std::ranges::all_of(demoDataPaths(demoFilesIn(folder)),
                               [](const QString& path) { return QFile::exists(path); });
}

DemoFiles writeDemo(const QString& folder, std::uint64_t seed, const Task& task)
{
    const QString activity = "Making the demo";
    task.report(activity, 0);
    const QDir root(folder);
    DemoFiles files = demoFilesIn(folder);
    beginDemo(root, files);

    demo::Random random(seed);
    std::vector<demo::Scene> scenes;
    std::vector<demo::Random> noises;
    for (int scene = 0; scene < tuningScenes + targetScenes; ++scene) {
        scenes.push_back(demo::composeScene(scene, random.fork()));
        noises.push_back(random.fork());
    }
    writeDemoTables(files, scenes, random.fork());

    std::atomic<int> written = 0;
    parallelFor(std::ssize(scenes), [&](std::int64_t scene) {
        writeFile(demoAudioPath(files, int(scene)), wavFile(demo::renderSoundscape(scenes[scene], noises[scene]),
                                                            demo::soundscapeRate, WavDepth::Integer16));
        task.report(activity, double(++written) / double(scenes.size()));
    });

    writeFile(root.filePath(demoReadmeName), demo::readmeText(std::span(scenes).first(tuningScenes), seed));
    QFile::remove(root.filePath(demoUnfinishedName));
    return files;
}

} // namespace calltune

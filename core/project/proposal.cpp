#include "core/project/proposal.h"

#include "core/audio/audio_reader.h"
#include "core/base/folders.h"
#include "core/base/parallel.h"
#include "core/formats/sheet_reader.h"
#include "core/project/file_guess.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <atomic>

namespace calltune {
namespace {

using Kind = Input::Kind;

struct FoundFile {
    QString path;
    /// The dropped folder that holds it or, where only one was dropped, that folder's child.
    QString branch;
    FileGuess guess;
};

std::vector<FoundFile> findFiles(const QStringList& paths, const Inputs& earlier, const Task& task)
{
    QSet<QString> known;
    for (const Input& input : earlier.list) {
        for (const QString& path : input.kind == Kind::Skipped ? QStringList() : input.paths)
            known << QFileInfo(path).absoluteFilePath();
    }
    const auto isKnown = [&](QString path) {
        while (!known.contains(path) && path.contains('/'))
            path.truncate(path.lastIndexOf('/'));
        return known.contains(path);
    };

    std::vector<FoundFile> found;
    for (const QString& given : paths) {
        const QString root = QDir::cleanPath(QFileInfo(given).absoluteFilePath());
        for (const QString& file :
             filesAt(root, [](const QString& f) { return isTableFileName(f) || isAudioFileName(f); }, task)) {
            const QString inside = file.mid(root.size() + 1);
            const QString branch = file == root                                ? QFileInfo(file).path()
                                   : paths.size() == 1 && inside.contains('/') ? root + '/' + inside.section('/', 0, 0)
                                                                               : root;
            if (!isKnown(file))
                found.push_back({file, branch});
            known << file;
        }
    }
    return found;
}

/// The files as their folder, if it holds no others of their sort: shorter to show and to store.
QStringList asFolder(const QStringList& files, bool (*isSameSort)(const QString&), const QStringList& dropped,
                     const Task& task)
{
    const QString folder = commonFolder(files);
    const bool wasDropped = std::ranges::any_of(dropped, [&](const QString& root) {
        return QString(folder + '/').startsWith(QDir::cleanPath(QFileInfo(root).absoluteFilePath()) + '/');
    });
    return wasDropped && files.size() > 1 && filesAt(folder, isSameSort, task).size() == files.size()
               ? QStringList{folder}
               : files;
}

/// Folders of frame files with the very same names hold several models' scores, not several sites'.
bool areModels(const QMap<QString, QStringList>& byBranch)
{
    const auto namesIn = [](const QStringList& paths) {
        QStringList names;
        for (const QString& path : paths)
            names << QFileInfo(path).fileName();
        return names;
    };
    const QStringList first = namesIn(byBranch.first());
    return std::ranges::all_of(byBranch, [&](const QStringList& paths) { return namesIn(paths) == first; });
}

QList<Input> groupFiles(std::vector<FoundFile> files, const QStringList& dropped, const ReadOptions& options,
                        const Task& task)
{
    const bool tracksAreScored = std::ranges::any_of(
        files, [](const FoundFile& f) { return f.guess.form == "Audacity" && f.guess.kind == Kind::Scores; });
    std::map<std::pair<Kind, QString>, std::vector<const FoundFile*>> groups;
    for (FoundFile& file : files) {
        FileGuess& guess = file.guess;
        if (guess.isEmptyTrack && tracksAreScored)
            guess.kind = Kind::Scores;
        // A wide table that names its recordings goes with those beside it, as folds do.
        const QString place = guess.isDense && !guess.isNamedByFile ? QFileInfo(file.path).path() : QString();
        groups[{guess.kind, place + '\n' + guess.form + guess.note}].push_back(&file);
    }

    QList<Input> inputs;
    for (const auto& [key, members] : groups) {
        const FileGuess& guess = members.front()->guess;
        QMap<QString, QStringList> parts;
        for (const FoundFile* file : members)
            parts[guess.isDense && guess.isNamedByFile ? file->branch : QString()] << file->path;
        if (!areModels(parts)) {
            QStringList all;
            for (const QStringList& part : std::as_const(parts))
                all << part;
            parts = {{{}, all}};
        }
        const bool alsoLabels =
            std::ranges::any_of(members, [](const FoundFile* file) { return file->guess.alsoLabels; });
        for (const QStringList& part : std::as_const(parts)) {
            const QStringList paths =
                asFolder(part, guess.kind == Kind::Audio ? isAudioFileName : isTableFileName, dropped, task);
            inputs << Input{guess.kind, paths, options, guess.note};
            if (alsoLabels)
                inputs << Input{Kind::Labels, paths, options};
        }
    }
    return inputs;
}

/// Replaces an input of a few tables by one for each of them. False if it is not such an input.
bool splitIntoRuns(QList<Input>& inputs, int index)
{
    constexpr int mostRuns = 24;
    const Input whole = inputs[index];
    QStringList files;
    for (const QString& path : whole.paths)
        files << filesAt(path, isTableFileName);
    if (!whole.isScores() || files.size() < 2 || files.size() > mostRuns ||
        guessFile(files.front(), whole.options).isNamedByFile)
        return false;
    inputs.remove(index);
    for (const QString& file : std::as_const(files))
        inputs.insert(index++, {whole.kind, {file}, whole.options});
    return true;
}

bool areFolds(const QStringList& files)
{
    return std::ranges::all_of(
        files, [](const QString& file) { return QFileInfo(file).fileName().contains("fold", Qt::CaseInsensitive); });
}

/// Corrects what only loading shows. False if there is nothing to correct.
bool reconsider(const Workspace& workspace, Inputs& inputs, int firstNew)
{
    const auto runOf = [&](int index) -> const Run& {
        return workspace.runs(Set::Tuning)[workspace.reports[index].run];
    };
    const auto isLabelled = [&](const Run& run) {
        return std::ranges::any_of(run.table.rows->recordings(),
                                   [&](const QString& name) { return workspace.labels.of(name) != nullptr; });
    };
    const bool someLabelled = std::ranges::any_of(workspace.runs(Set::Tuning), isLabelled);
    bool changed = false;
    for (auto index = int(inputs.list.size()) - 1; index >= firstNew; --index) {
        if (inputs.list[index].kind != Kind::Scores)
            continue;
        if (someLabelled && !isLabelled(runOf(index))) {
            inputs.list[index].kind = Kind::TargetScores;
            changed = true;
        }
        if (runOf(index).averagedFiles > 0 && !areFolds(workspace.reports[index].files))
            changed = splitIntoRuns(inputs.list, index) || changed;
    }
    return changed;
}

} // namespace

Workspace importPaths(Inputs inputs, const QStringList& paths, const ReadOptions& options, const Task& task)
{
    std::vector<FoundFile> files = findFiles(paths, inputs, task);
    std::atomic<int> done = 0;
    parallelFor(std::ssize(files), [&](qint64 index) {
        files[index].guess = guessFile(files[index].path, options);
        task.report("Looking at the files", ++done / double(files.size()));
    });
    const auto firstNew = int(inputs.list.size());
    inputs.list << groupFiles(std::move(files), paths, options, task);

    while (true) {
        try {
            Workspace workspace = loadWorkspace(inputs, task);
            if (!reconsider(workspace, inputs, firstNew))
                return workspace;
        } catch (const InputError& error) {
            if (error.input < firstNew)
                throw;
            if (!splitIntoRuns(inputs.list, error.input)) {
                inputs.list[error.input].kind = Kind::Skipped;
                inputs.list[error.input].note = error.message();
            }
        }
    }
}

} // namespace calltune

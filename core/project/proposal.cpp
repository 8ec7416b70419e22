#include "core/project/proposal.h"

#include "core/audio/audio_reader.h"
#include "core/base/folders.h"
#include "core/base/parallel.h"
#include "core/formats/sheet_reader.h"
#include "core/project/file_guess.h"
#include "core/project/load_workspace.h"
#include "core/project/row_proposal.h"
#include "core/project/run_order.h"
#include "core/recipe/task_type.h"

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

QString cleanAbsolute(const QString& path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

/// Whether the path, or a folder above it, is one of `roots`.
bool liesWithin(QString path, const QSet<QString>& roots)
{
    while (!roots.contains(path) && path.contains('/'))
        path.truncate(path.lastIndexOf('/'));
    return roots.contains(path);
}

std::vector<FoundFile> findFiles(const QStringList& paths, const Inputs& earlier, const Task& task)
{
    QSet<QString> known;
    for (const Input& input : earlier.list) {
        for (const QString& path : input.kind == Kind::Skipped ? QStringList() : input.paths)
            known << cleanAbsolute(path);
    }

    std::vector<FoundFile> found;
    for (const QString& given : paths) {
        const QString root = cleanAbsolute(given);
        for (const QString& file :
             filesAt(root, [](const QString& f) { return isTableFileName(f) || isAudioFileName(f); }, task)) {
            const QString inside = file.mid(root.size() + 1);
            const QString branch = file == root                                ? QFileInfo(file).path()
                                   : paths.size() == 1 && inside.contains('/') ? root + '/' + inside.section('/', 0, 0)
                                                                               : root;
            if (!liesWithin(file, known))
                found.push_back({file, branch});
            known << file;
        }
    }
    return found;
}

/// The files as their folder, if it holds no others of their sort: shorter to show and to store.
QStringList asFolder(const QStringList& files, bool (*isSameSort)(const QString&), const QSet<QString>& dropped,
                     const Task& task)
{
    const QString folder = commonFolder(files);
    return liesWithin(folder, dropped) && files.size() > 1 && filesAt(folder, isSameSort, task).size() == files.size()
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

/// What a review wrote beside a model's scores is no further model, and the confirmed detections in an export are no
/// sample of verdicts.
void demoteReviewFiles(std::vector<FoundFile>& files, const Inputs& earlier)
{
    using Origin = FileGuess::Origin;
    const auto isModel = [](const FoundFile& f) {
        return f.guess.kind == Kind::Scores && f.guess.origin == Origin::Model;
    };
    if (!earlier.has(Kind::Scores) && std::ranges::none_of(files, isModel))
        return;
    for (FoundFile& file : files) {
        FileGuess& guess = file.guess;
        if (guess.origin == Origin::Export)
            guess = {.note = "An export of detections. Choose Scores if it is to be a run of its own."};
        else if (guess.origin == Origin::Sample && guess.alsoLabels)
            guess = {.kind = Kind::Labels, .form = guess.form};
        else if (guess.origin == Origin::Sample)
            guess = {.note = "A sample with no verdicts in its first rows. Choose Labels if it has some."};
    }
}

QList<Input> groupFiles(std::vector<FoundFile> files, const QSet<QString>& dropped, const ReadOptions& options,
                        const Task& task)
{
    const bool tracksAreScored = std::ranges::any_of(
        files, [](const FoundFile& f) { return f.guess.form == "Audacity" && f.guess.kind == Kind::Scores; });
    std::map<std::tuple<Kind, bool, QString>, std::vector<const FoundFile*>> groups;
    for (FoundFile& file : files) {
        FileGuess& guess = file.guess;
        if (guess.isEmptyTrack && tracksAreScored)
            guess.kind = Kind::Scores;
        // A wide table that names its recordings goes with those beside it, as folds do.
        const QString place = guess.isDense && !guess.isNamedByFile ? QFileInfo(file.path).path() : QString();
        // Tables that name their recordings come first: their class names are the ones to show, where bare
        // frames only number theirs.
        groups[{guess.kind, guess.isNamedByFile, place + '\n' + guess.form + guess.note}].push_back(&file);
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

const Run* tuningRunOf(const Workspace& workspace, int index)
{
    const bool isScores = workspace.inputs.list[index].kind == Kind::Scores;
    return isScores ? &workspace.runs(Set::Tuning)[workspace.reports[index].run] : nullptr;
}

bool isLabelled(const Run& run, const Labels& labels)
{
    return std::ranges::any_of(run.table.rows->recordings(),
                               [&](const QString& name) { return labels.of(name) != nullptr; });
}

/// Whether one of the run's tables holds a whole set of recordings with no labels, as a submission does.
bool hasUnlabelledTable(const Run& run, const Labels& labels)
{
    const Rows& rows = *run.table.rows;
    const auto isUnlabelledSet = [&](std::span<const int> tableRows) {
        QSet<int> recordings;
        for (const int row : tableRows) {
            if (row >= 0)
                recordings << rows.recordingOf(row);
        }
        return recordings.size() > 1 && std::ranges::none_of(recordings, [&](int each) {
                   return labels.of(rows.recordings()[each]) != nullptr;
               });
    };
    const auto hasOne = [&](const SourceSheet& source) {
        for (int file = 0; file < source.sheet.fileCount(); ++file) {
            const RowRange lines = source.sheet.rowsOfFile(file);
            if (isUnlabelledSet(std::span(source.rows).subspan(lines.begin, lines.size())))
                return true;
        }
        return false;
    };
    return !run.table.sparse && std::ranges::any_of(run.sources, hasOne);
}

/// Splits the runs that loading shows to be several. False if there are none.
bool splitMixedRuns(const Workspace& workspace, QList<Input>& inputs, int firstNew)
{
    bool changed = false;
    for (auto index = int(inputs.size()) - 1; index >= firstNew; --index) {
        const Run* run = tuningRunOf(workspace, index);
        if (run != nullptr &&
            (run->averagedFiles > 0 ? !areFolds(workspace.reports[index].files)
                                    : isLabelled(*run, workspace.labels) && hasUnlabelledTable(*run, workspace.labels)))
            changed = splitIntoRuns(inputs, index) || changed;
    }
    return changed;
}

/// Whether each score of a detection list is in the other table too, to the digits that tools print.
bool repeatsScoresOf(const ScoreTable& list, const ScoreTable& other)
{
    constexpr double printedDigit = 1e-4;
    if (!list.sparse || list.cellCount() == 0)
        return false;
    for (int index = 0; index < list.classCount(); ++index) {
        const auto& [column, calibration] = list.columns[index];
        const qsizetype otherIndex = column->size() > 0 ? other.classes.indexOf(list.classes[index]) : -1;
        for (int position = 0; position < column->size(); ++position) {
            const int recording = list.rows->recordingOf(column->rowAt(position));
            const int same = other.rows->indexOf(list.rows->recordings()[recording]);
            const int row = same < 0 ? -1 : other.rows->find(same, list.rows->span(recording, column->rowAt(position)));
            if (otherIndex < 0 || row < 0 ||
                std::abs(other.columns[otherIndex].probabilityAt(row) -
                         calibration.probability(column->values[position])) > printedDigit)
                return false;
        }
    }
    return true;
}

/// Sets aside the runs that only repeat another's detections in a further format. False if there are none.
bool dropRepeatedRuns(const Workspace& workspace, QList<Input>& inputs, int firstNew)
{
    const auto richness = [](const Run& run) {
        const Sheet& sheet = run.sources.front().sheet;
        return std::tuple(run.table.cellCount(), sheet.hasHeader, sheet.columns.size());
    };
    bool changed = false;
    for (auto index = int(inputs.size()) - 1; index >= firstNew; --index) {
        const Run* run = tuningRunOf(workspace, index);
        for (int other = 0; run != nullptr && other < inputs.size() && inputs[index].isScores(); ++other) {
            const Run* kept = other != index && inputs[other].isScores() ? tuningRunOf(workspace, other) : nullptr;
            if (kept == nullptr || richness(*kept) < richness(*run) || !repeatsScoresOf(run->table, kept->table))
                continue;
            inputs[index].kind = Kind::Skipped;
            inputs[index].note = QString("Its scores are those of %1.").arg(inputs[other].title());
            changed = true;
        }
    }
    return changed;
}

/// Takes runs with no labels, beside one that has some, for targets. Joins runs of one form on different recordings,
/// as one model leaves them in each site's folder. False if there is nothing to change.
bool sortRunsIntoSets(const Workspace& workspace, QList<Input>& inputs, int firstNew)
{
    struct Joined {
        qsizetype input;
        const Run* first;
        QSet<QString> recordings;
    };
    const bool someLabelled = std::ranges::any_of(workspace.runs(Set::Tuning),
                                                  [&](const Run& run) { return isLabelled(run, workspace.labels); });
    QList<Input> sorted = inputs.first(firstNew);
    std::vector<Joined> joined;
    for (int index = firstNew; index < inputs.size(); ++index) {
        Input input = inputs[index];
        const Run* run = tuningRunOf(workspace, index);
        const bool labelled = run != nullptr && isLabelled(*run, workspace.labels);
        if (run != nullptr && someLabelled && !labelled)
            input.kind = Kind::TargetScores;
        // With no labels to tell, ids alone may as well be a competition's two sets.
        if (run == nullptr || run->table.sparse || run->averagedFiles > 0 ||
            (!labelled && run->sources.front().sheet.find(Role::Start) == nullptr)) {
            sorted << input;
            continue;
        }
        const QSet recordings(run->table.rows->recordings().begin(), run->table.rows->recordings().end());
        const auto partner = std::ranges::find_if(joined, [&](const Joined& other) {
            return sorted[other.input].kind == input.kind && other.first->table.classes == run->table.classes &&
                   other.first->table.scale == run->table.scale &&
                   other.first->sources.front().sheet.layout == run->sources.front().sheet.layout &&
                   !other.recordings.intersects(recordings);
        });
        if (partner == joined.end()) {
            joined.push_back({sorted.size(), run, recordings});
            sorted << input;
        } else {
            sorted[partner->input].paths << input.paths;
            partner->recordings += recordings;
        }
    }
    return std::exchange(inputs, sorted) != sorted;
}

Workspace guessAndLoad(Inputs inputs, const QStringList& paths, const ReadOptions& options, const Task& task)
{
    QSet<QString> dropped;
    for (const QString& path : paths)
        dropped << cleanAbsolute(path);
    // What was skipped gets another try, and so must not stay in the list twice.
    inputs.list.removeIf([&](const Input& input) {
        const auto isDropped = [&](const QString& path) { return liesWithin(cleanAbsolute(path), dropped); };
        return input.kind == Kind::Skipped && std::ranges::all_of(input.paths, isDropped);
    });
    std::vector<FoundFile> files = findFiles(paths, inputs, task);
    QStringList found;
    for (const FoundFile& file : files)
        found << file.path;
    if (inputs.task == nullptr && !found.isEmpty())
        inputs.task = proposeTask(inputs, found, options, task);
    if (!inputs.taskType().isSound())
        return importRowFiles(std::move(inputs), found, options, task);

    std::atomic<int> done = 0;
    parallelFor(std::ssize(files), [&](qint64 index) {
        files[index].guess = guessFile(files[index].path, options);
        task.report("Looking at the files", ++done / double(files.size()));
    });
    demoteReviewFiles(files, inputs);
    const auto firstNew = int(inputs.list.size());
    inputs.list << groupFiles(std::move(files), dropped, options, task);

    for (bool isSorted = false;;) {
        try {
            Workspace workspace = loadWorkspace(inputs, task);
            if (!isSorted && (splitMixedRuns(workspace, inputs.list, firstNew) ||
                              dropRepeatedRuns(workspace, inputs.list, firstNew)))
                continue;
            if (std::exchange(isSorted, true) || !sortRunsIntoSets(workspace, inputs.list, firstNew))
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

} // namespace

Workspace importPaths(Inputs inputs, const QStringList& paths, const ReadOptions& options, const Task& task)
{
    const auto runsBefore = std::ranges::count_if(inputs.list, &Input::isScores);
    Workspace workspace = guessAndLoad(std::move(inputs), paths, options, task);
    inputs = workspace.inputs;
    if (std::ranges::count_if(inputs.list, &Input::isScores) == runsBefore || !orderTargetsByName(inputs.list))
        return workspace;
    workspace = {};
    return loadWorkspace(inputs, task);
}

} // namespace calltune

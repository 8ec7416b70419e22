#include "core/workspace/inputs.h"

#include "core/base/folders.h"
#include "core/recipe/task_type.h"
#include "core/table/score_table.h"

#include <QDir>

#include <array>

namespace calltune {

QString Input::title() const
{
    const QString path = paths.size() == 1 ? cleanAbsolutePath(paths.front()) : commonFolder(paths);
    return QFileInfo(path).fileName();
}

QString Inputs::sampleSubmission() const
{
    for (const Input& input : list) {
        if (input.kind == Input::Kind::Skipped && input.title().contains("sample", Qt::CaseInsensitive))
            return input.paths.front();
    }
    return {};
}

const TaskType& Inputs::taskType() const
{
    return task != nullptr ? *task : multiLabelTask;
}

bool Inputs::has(Input::Kind kind) const
{
    return std::ranges::find(list, kind, &Input::kind) != list.end();
}

QString Inputs::encoding() const
{
    const auto named = std::ranges::find_if(list, [](const Input& input) { return !input.options.encoding.isEmpty(); });
    return named == list.end() ? QString() : named->options.encoding;
}

QList<UsedPath> Inputs::usedPaths() const
{
    QList<UsedPath> used;
    const auto add = [&](const QStringList& paths, Input::Kind kind) {
        for (const QString& path : paths) {
            if (!path.isEmpty() && kind != Input::Kind::Skipped)
                used.append({cleanAbsolutePath(path), kind});
        }
    };
    for (const Input& input : list)
        add(input.paths + QStringList{input.options.classesFile, input.options.rowsFile}, input.kind);
    add({onlyFile}, Input::Kind::Names);
    return used;
}

void Inputs::forEachPath(const std::function<void(QString&)>& visit)
{
    QList<QString*> paths{&onlyFile};
    for (Input& input : list) {
        paths << &input.options.classesFile << &input.options.rowsFile;
        for (QString& path : input.paths)
            paths << &path;
    }
    for (QString* path : std::as_const(paths)) {
        if (!path->isEmpty())
            visit(*path);
    }
}

std::span<const InputKindInfo> inputKinds()
{
    using enum Input::Kind;
    static constexpr std::array<InputKindInfo, 8> all{{
        {Scores, "scores", "Scores to tune on"},
        {TargetScores, "target-scores", "Target scores"},
        {Labels, "labels", "Labels"},
        {Absences, "absent", "Absences"},
        {Audio, "audio", "Audio"},
        {Names, "names", "Species names"},
        {Details, "details", "More columns"},
        {Skipped, "skipped", "Not used"},
    }};
    return all;
}

QString commonFolder(const QStringList& paths)
{
    QString folder = QFileInfo(paths.value(0)).absolutePath();
    for (const QString& path : paths) {
        const QString inside = QFileInfo(path).absolutePath() + '/';
        while (!inside.startsWith(folder + '/') && folder.contains('/'))
            folder.truncate(folder.lastIndexOf('/'));
    }
    return folder;
}

bool takes(const TaskType& type, Input::Kind kind)
{
    using enum Input::Kind;
    return type.isSound() ? kind != Details : kind != Absences && kind != Audio && kind != Names;
}

} // namespace calltune

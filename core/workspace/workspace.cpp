#include "core/workspace/workspace.h"

namespace calltune {

std::vector<ScoreTable> Workspace::tables(Set set, std::optional<int> run) const
{
    if (run && *run < std::ssize(runs(set)))
        return {runs(set)[*run].table};
    std::vector<ScoreTable> all;
    for (const Run& each : runs(set))
        all.push_back(each.table);
    return all;
}

QStringList Workspace::inputFiles() const
{
    QStringList all{inputs.onlyFile};
    for (qsizetype index = 0; index < inputs.list.size(); ++index) {
        const Input& input = inputs.list[index];
        if (input.kind != Input::Kind::Skipped)
            all << reports[index].files << input.options.classesFile << input.options.rowsFile;
    }
    all.removeAll(QString());
    return all;
}

Workspace Workspace::annotated(const Annotations& others) const
{
    Workspace copy = *this;
    copy.annotations = others;
    copy.labels = withAnnotations(givenLabels, others);
    return copy;
}

Workspace Workspace::reannotated(const Annotations& lists) const
{
    Workspace copy = *this;
    for (auto entry = lists.cbegin(); entry != lists.cend(); ++entry) {
        if (entry->isEmpty())
            copy.annotations.remove(entry.key());
        else
            copy.annotations[entry.key()] = *entry;
        if (const RecordingLabels* given = givenLabels.of(entry.key()))
            copy.labels.recordings[entry.key()] = *given;
        else
            copy.labels.recordings.remove(entry.key());
    }
    copy.labels = withAnnotations(std::move(copy.labels), lists);
    return copy;
}

} // namespace calltune

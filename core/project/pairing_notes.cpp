#include "core/project/pairing_notes.h"

#include "core/workspace/workspace.h"

#include <QSet>

namespace calltune {
namespace {

void noteNames(Workspace& workspace, QStringList names, const QString& singular, const QString& plural,
               const QString& finding)
{
    names.sort();
    if (!names.isEmpty())
        workspace.notes << QString("%1 %2: %3.").arg(counted(names.size(), singular, plural), finding, someOf(names));
}

void noteRun(Workspace& workspace, const Run& run)
{
    if (run.averagedFiles > 0)
        workspace.notes << QString("%1: %2 hold the same rows, and were averaged.")
                               .arg(run.name, counted(run.averagedFiles, "file"));
    if (run.table.rows->timing() == Rows::Timing::Indexed) {
        workspace.notes
            << QString("%1 numbers its windows but gives no times. Until it has a hop (--hop), each recording's "
                       "highest score is what is measured.")
                   .arg(run.name);
    }
    if (run.isIrregular) {
        workspace.notes << QString("%1 has windows of no one length and hop, so only the listed ones are measured, and "
                                   "a call that none of them overlaps is not counted as missed.")
                               .arg(run.name);
    }
}

void noteRecordings(Workspace& workspace)
{
    QSet<QString> scored;
    QSet<QString> tuned;
    for (const Set set : {Set::Tuning, Set::Target}) {
        for (const Run& run : workspace.runs(set))
            scored += QSet(run.table.rows->recordings().begin(), run.table.rows->recordings().end());
        if (set == Set::Tuning)
            tuned = scored;
    }
    QStringList unlabelled, unscored, loneAudio;
    int withAudio = 0;
    for (const QString& name : std::as_const(workspace.recordings)) {
        const bool labelled = workspace.labels.of(name) != nullptr;
        const bool hasAudio = !workspace.files[name].audio.isEmpty();
        withAudio += int(hasAudio && (labelled || scored.contains(name)));
        if (tuned.contains(name) && !labelled && !workspace.labels.isEmpty())
            unlabelled << name;
        else if (labelled && !tuned.contains(name) && !tuned.isEmpty())
            unscored << name;
        else if (hasAudio && !labelled && !scored.contains(name) && !(scored.isEmpty() && workspace.labels.isEmpty()))
            loneAudio << name;
    }
    if (!tuned.isEmpty() && !workspace.labels.isEmpty())
        workspace.pairing
            << QString("Scores and labels pair on %1.").arg(counted(tuned.size() - unlabelled.size(), "recording"));
    if (withAudio > 0)
        workspace.pairing << QString("Audio pairs with %1.").arg(counted(withAudio, "recording"));
    noteNames(workspace, unlabelled, "recording", {}, "with scores but no labels, left out of the metrics");
    noteNames(workspace, unscored, "recording", {}, "with labels but no scores");
    noteNames(workspace, loneAudio, "audio file", {}, "with neither scores nor labels");
}

void noteLabels(Workspace& workspace)
{
    QSet<QString> scored;
    bool sparse = false;
    for (const Run& run : workspace.runs(Set::Tuning)) {
        sparse = sparse || run.table.sparse;
        for (int index = 0; index < run.table.classCount(); ++index) {
            if (run.table.columns[index].data->size() > 0)
                scored << run.table.classes[index];
        }
    }
    QSet<int> used;
    int conflicts = 0;
    for (const RecordingLabels& recording : std::as_const(workspace.labels.recordings)) {
        const Label* before = nullptr;
        for (const Label& label : recording.labels) {
            if (label.presence == Presence::Present && label.classIndex != Label::noClass)
                used << label.classIndex;
            conflicts +=
                int(before != nullptr && before->span == label.span && before->classIndex == label.classIndex &&
                    before->presence == Presence::Present && label.presence == Presence::Absent);
            before = &label;
        }
    }
    for (const int index : std::as_const(used)) {
        if (const QString& key = workspace.labels.classes[index];
            !scored.contains(key) && !workspace.runs(Set::Tuning).empty())
            workspace.unpairedClasses << key;
    }
    workspace.unpairedClasses.sort();
    if (!used.isEmpty() && workspace.unpairedClasses.size() == used.size())
        workspace.pairing << "No name in the labels matches one in the scores. Add a table of names, such as BirdNET's "
                             "label list, or pair the names.";
    noteNames(workspace, workspace.unpairedClasses, "labelled class", "labelled classes",
              sparse ? "with no detection under that name, counted as missed (a table of names pairs other names)"
                     : "with no column of scores, left out");
    if (conflicts > 0)
        workspace.notes
            << QString("%1 marked both right and wrong, and taken as right.").arg(counted(conflicts, "detection"));
}

} // namespace

void addPairingNotes(Workspace& workspace)
{
    for (const std::vector<Run>& runs : workspace.sets) {
        for (const Run& run : runs)
            noteRun(workspace, run);
    }
    noteRecordings(workspace);
    noteLabels(workspace);
    QStringList unknown = workspace.inputs.ignoredClasses;
    unknown.removeIf([&](const QString& name) { return !workspace.classes.find(name).isEmpty(); });
    noteNames(workspace, unknown, "class", "classes", "to ignore that no table has");
}

} // namespace calltune

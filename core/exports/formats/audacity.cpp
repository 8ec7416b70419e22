#include "core/exports/detections.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/format.h>

namespace calltune {
namespace {

void writeTrack(const ExportJob& job, const QString& path, std::span<const Detection> detections, double seconds)
{
    LineWriter file(path, {}, '\t', job.task.quiet());
    file.write(std::ssize(detections), 3, [&](qint64 index, Lines& lines) {
        const Detection& detection = detections[index];
        const QString& key = job.table.classes[detection.classIndex];
        const SpeciesName names = job.workspace.classes.namesOf(key);
        const bool hasBoth = !names.scientific.isEmpty() && key == names.common;
        // Written twice, a name with a comma of its own cannot be taken for a scientific and a common one.
        const QString name = hasBoth ? names.scientific + ", " + key : key.contains(", ") ? key + ", " + key : key;
        lines.number(detection.span.start).number(detection.span == wholeRecording ? seconds : detection.span.end);
        lines.text(fmt::format("{}, {}", name.toStdString(), detection.score)).endLine();
    });
    file.commit();
}

/// A file for each recording that stays inside the folder, and is the only one of its name on any system.
QStringList trackPaths(const QStringList& recordings, const QString& folder)
{
    static const QRegularExpression unsafe(R"([<>:"\\|?*\x00-\x1f]|(?<![^/])\.|^/)");
    QStringList paths;
    QSet<QString> used;
    for (QString name : recordings) {
        name.replace(unsafe, "_");
        while (used.contains(name.toCaseFolded()))
            name += '_';
        used << name.toCaseFolded();
        paths << QDir(folder).filePath(name + ".labels.txt");
    }
    return paths;
}

qint64 writeAudacity(const ExportJob& job)
{
    const std::vector<Detection> detections = detectionsOf(job);
    const QStringList& recordings = job.table.rows->recordings();
    const bool isWhole = job.table.rows->timing() == Rows::Timing::Whole;
    const std::vector<double> seconds =
        isWhole ? recordingSecondsOf(job, detections) : std::vector<double>(recordings.size());
    const bool isFolder = recordings.size() != 1 || QFileInfo(job.request.path).isDir();
    const QStringList paths = isFolder ? trackPaths(recordings, job.request.path) : QStringList{job.request.path};
    requireNotInputs(paths, job.inputFiles);
    for (const QString& path : paths) {
        if (isFolder && !QDir().mkpath(QFileInfo(path).path()))
            throw Error(job.request.path, "cannot be made a folder. Audacity needs a file for each recording.");
    }
    for (int recording = 0; recording < recordings.size(); ++recording) {
        job.task.report("Exporting", double(recording) / double(recordings.size()));
        writeTrack(job, paths[recording], std::ranges::equal_range(detections, recording, {}, &Detection::recording),
                   seconds[recording]);
    }
    return std::ssize(detections);
}

} // namespace

const ExportFormat audacityFormat{
    "audacity", "Audacity labels",
    "The detections as a label track, with the score in the text. Several recordings give a folder of tracks.", "txt",
    writeAudacity};

} // namespace calltune

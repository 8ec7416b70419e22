#include "core/exports/detections.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/format.h>

namespace calltune {
namespace {

void writeTrack(const ExportJob& job, const QString& path, std::span<const Detection> detections, double seconds)
{
    LineWriter file(path, job.inputFiles, '\t', job.task.quiet());
    file.write(std::ssize(detections), 3, [&](qint64 index, Lines& lines) {
        const Detection& detection = detections[index];
        const QString& key = job.table.classes[detection.classIndex];
        const SpeciesName names = job.workspace.classes.namesOf(key);
        const QString name = names.scientific.isEmpty() || key != names.common ? key : names.scientific + ", " + key;
        lines.number(detection.span.start).number(detection.span == wholeRecording ? seconds : detection.span.end);
        lines.text(fmt::format("{}, {}", name.toStdString(), detection.score)).endLine();
    });
    file.commit();
}

/// A recording's name as a relative path that stays inside the folder, on any system.
QString trackName(QString recording)
{
    static const QRegularExpression unsafe(R"([<>:"\\|?*\x00-\x1f]|(?<![^/])\.)");
    return recording.replace(unsafe, "_") + ".labels.txt";
}

qint64 writeAudacity(const ExportJob& job)
{
    const std::vector<Detection> detections = detectionsOf(job);
    const QStringList& recordings = job.table.rows->recordings();
    const bool isWhole = job.table.rows->timing() == Rows::Timing::Whole;
    const std::vector<double> seconds =
        isWhole ? recordingSecondsOf(job, detections) : std::vector<double>(recordings.size());
    if (recordings.size() == 1 && !QFileInfo(job.request.path).isDir()) {
        writeTrack(job, job.request.path, detections, seconds.front());
        return std::ssize(detections);
    }

    QStringList paths;
    for (const QString& recording : recordings)
        paths << QDir(job.request.path).filePath(trackName(recording));
    for (const QString& path : paths) {
        if (!QDir().mkpath(QFileInfo(path).path()))
            throw Error(job.request.path, "cannot be made a folder. Audacity needs a file for each recording.");
        requireNotAnInput(path, job.inputFiles);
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

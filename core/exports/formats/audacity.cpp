#include "core/exports/detections.h"

#include "core/exports/editor_files.h"

#include <fmt/format.h>

namespace calltune {
namespace {

void writeTrack(const ExportJob& job, LineWriter& file, std::span<const Detection> detections, double seconds)
{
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
}

qint64 writeAudacity(const ExportJob& job)
{
    const std::vector<Detection> detections = detectionsOf(job);
    const QStringList& recordings = job.table.rows->recordings();
    const bool isWhole = job.table.rows->timing() == Rows::Timing::Whole;
    const std::vector<double> seconds =
        isWhole ? recordingSecondsOf(job, detections) : std::vector<double>(recordings.size());
    writeAudacityTracks(job.request.path, recordings, job.inputFiles, job.task, [&](int recording, LineWriter& track) {
        writeTrack(job, track, std::ranges::equal_range(detections, recording, {}, &Detection::recording),
                   seconds[recording]);
    });
    return std::ssize(detections);
}

} // namespace

const ExportFormat audacityFormat{
    "audacity",
    "Audacity labels",
    "The detections as a label track, with the score in the text. Several recordings give a folder of tracks.",
    "txt",
    writeAudacity,
    true};

} // namespace calltune

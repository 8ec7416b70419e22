#include "core/exports/detections.h"

#include <QFileInfo>

namespace calltune {
namespace {

qint64 writeRaven(const ExportJob& job)
{
    const std::vector<Detection> detections = detectionsOf(job);
    const std::vector<double> seconds = recordingSecondsOf(job, detections);
    // Raven lays the files that a table names end to end, and counts time across them.
    std::vector<double> before{0};
    std::vector<std::string> paths;
    for (int recording = 0; recording < std::ssize(seconds); ++recording) {
        before.push_back(before.back() + seconds[recording]);
        const QString audio = job.workspace.files[job.table.rows->recordings()[recording]].audio;
        paths.push_back(audio.isEmpty() ? job.givenName(recording) : QFileInfo(audio).absoluteFilePath().toStdString());
    }
    std::vector<SpeciesName> species;
    for (const QString& key : job.table.classes)
        species.push_back(job.workspace.classes.namesOf(key));

    constexpr double highestHz = 15'000; // A score has no band; this is the one that BirdNET's tables state.
    const QStringList header{"Selection",
                             "View",
                             "Channel",
                             "Begin Time (s)",
                             "End Time (s)",
                             "Low Freq (Hz)",
                             "High Freq (Hz)",
                             "Species",
                             "Common Name",
                             "Scientific Name",
                             job.request.scale == Scale::Logit ? "Logit" : "Confidence",
                             "Raw Score",
                             "Threshold",
                             "Verdict",
                             "Begin Path",
                             "File Offset (s)"};
    LineWriter file = job.open('\t');
    file.writeHeader(header);
    file.write(std::ssize(detections), int(header.size()), [&](qint64 index, Lines& lines) {
        const Detection& detection = detections[index];
        const Span span = detection.span == wholeRecording ? Span{0, seconds[detection.recording]} : detection.span;
        const auto overall = [&](double time) { return std::rint((before[detection.recording] + time) * 1e6) / 1e6; };
        lines.number(double(index + 1))
            .text("Spectrogram 1")
            .number(1)
            .number(overall(span.start))
            .number(overall(span.end))
            .number(0)
            .number(highestHz);
        lines.name(job.table.classes[detection.classIndex])
            .name(species[detection.classIndex].common)
            .name(species[detection.classIndex].scientific);
        lines.number(detection.score)
            .number(detection.rawScore)
            .number(thresholdToWrite(job))
            .text(detection.confirmed ? "right" : "");
        lines.name(QString::fromStdString(paths[detection.recording])).number(span.start).endLine();
    });
    file.commit();
    return std::ssize(detections);
}

} // namespace

const ExportFormat ravenFormat{
    "raven", "Raven selection table",
    "The detections as one table, with each file's path and offset, and times that run on across the files.", "txt",
    writeRaven};

} // namespace calltune

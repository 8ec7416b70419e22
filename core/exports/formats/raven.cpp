#include "core/exports/detections.h"

#include "core/exports/editor_files.h"

namespace calltune {
namespace {

qint64 writeRaven(const ExportJob& job)
{
    const std::vector<Detection> detections = detectionsOf(job);
    const RavenPlaces places(job.workspace, *job.table.rows, recordingSecondsOf(job, detections));
    std::vector<SpeciesName> species;
    for (const QString& key : job.table.classes)
        species.push_back(job.workspace.classes.namesOf(key));

    const QStringList header = RavenPlaces::headerAround({"Species", "Common Name", "Scientific Name",
                                                          job.request.scale == Scale::Logit ? "Logit" : "Confidence",
                                                          "Raw Score", "Threshold", "Verdict"});
    LineWriter file = job.open('\t');
    file.writeHeader(header);
    file.write(std::ssize(detections), int(header.size()), [&](qint64 index, Lines& lines) {
        const Detection& detection = detections[index];
        places.begin(lines, index, detection.recording, detection.span);
        lines.name(job.table.classes[detection.classIndex])
            .name(species[detection.classIndex].common)
            .name(species[detection.classIndex].scientific);
        lines.number(detection.score)
            .number(detection.rawScore)
            .number(detection.threshold)
            .text(detection.confirmed ? "right" : "");
        places.end(lines, detection.recording, detection.span);
    });
    file.commit();
    return std::ssize(detections);
}

} // namespace

const ExportFormat ravenFormat{
    "raven",
    "Raven selection table",
    "The detections as one table, with each file's path and offset, and times that run on across the files.",
    "txt",
    writeRaven,
    true};

} // namespace calltune

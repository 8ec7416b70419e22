#include "core/exports/detections.h"

namespace calltune {
namespace {

qint64 writeDetections(const ExportJob& job)
{
    const std::vector<Detection> detections = detectionsOf(job);
    const bool timed = job.table.rows->timing() == Rows::Timing::Timed;
    std::vector<SpeciesName> species;
    for (const QString& key : job.table.classes)
        species.push_back(job.workspace.classes.namesOf(key));
    const bool named = std::ranges::any_of(
        species, [](const SpeciesName& s) { return !s.scientific.isEmpty() || !s.common.isEmpty(); });

    QStringList header{"recording"};
    header << (timed ? QStringList{"start", "end"} : QStringList()) << "class"
           << (named ? QStringList{"scientific_name", "common_name"} : QStringList())
           << (job.request.scale == Scale::Logit ? "logit" : "score") << "raw_score" << "threshold" << "verdict";
    LineWriter file = job.open();
    file.markForSpreadsheets();
    file.writeHeader(header);
    file.write(std::ssize(detections), int(header.size()), [&](qint64 index, Lines& lines) {
        const Detection& detection = detections[index];
        lines.name(QString::fromStdString(job.givenName(detection.recording)));
        if (timed)
            lines.number(detection.span.start).number(detection.span.end);
        lines.name(job.table.classes[detection.classIndex]);
        if (named)
            lines.name(species[detection.classIndex].scientific).name(species[detection.classIndex].common);
        lines.number(detection.score)
            .number(detection.rawScore)
            .number(detection.threshold)
            .text(detection.confirmed ? "right" : "")
            .endLine();
    });
    file.commit();
    return std::ssize(detections);
}

} // namespace

const ExportFormat detectionsFormat{"detections",
                                    "Detections for spreadsheets",
                                    "One line for each score at or above the threshold that is not confirmed wrong.",
                                    "csv",
                                    writeDetections,
                                    true};

} // namespace calltune

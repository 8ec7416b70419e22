#include "core/exports/editor_files.h"
#include "core/exports/segments/segment_export.h"

namespace calltune {
namespace {

/// Labels that list windows say nothing of the rest, and partial ones nothing of what they leave out.
bool coversWholeRecording(const RecordingLabels& known)
{
    return std::ranges::count(known.coverage, Coverage()) > 0;
}

qint64 writeCorrectedLabels(const SegmentJob& job)
{
    const Labels& labels = job.source.labels;
    QStringList recordings = job.workspace.recordings;
    recordings.removeIf([&](const QString& name) { return labels.of(name) == nullptr; });
    if (recordings.isEmpty())
        throw Error("There are no labels to correct. Export the segments, which hold the edits.");
    const bool isFull =
        std::ranges::all_of(recordings, [&](const QString& name) { return coversWholeRecording(*labels.of(name)); });

    // The header tells a reader whether what is not listed is absent.
    const QStringList header{"recording", "start", "end", "low_hz", "high_hz", "class", isFull ? "state" : "verdict"};
    LineWriter file(job.request.path, job.inputFiles, ',', job.task);
    file.writeHeader(header);
    const auto isListed = [&](const Label& label) {
        return label.classIndex != Label::noClass && !label.isWeak() && (!isFull || label.presence != Presence::Absent);
    };
    qint64 count = 0;
    for (const QString& name : std::as_const(recordings))
        count += std::ranges::count_if(labels.in(name), isListed);
    if (count == 0)
        throw Error("No label has times. Export the segments, which follow the weak labels and hold the edits.");

    file.write(recordings.size(), int(header.size()), [&](qint64 index, Lines& lines) {
        const QString given = givenNameOf(job.workspace, recordings.at(index));
        const std::span own = labels.in(recordings.at(index));
        const double none = std::nan("");
        for (const Label& label : own) {
            if (!isListed(label))
                continue;
            const Band band = label.band.isEmpty() ? Band{none, none} : label.band;
            lines.name(given).number(label.span.start).number(label.span.end).number(band.lowHz).number(band.highHz);
            lines.name(labels.classes[label.classIndex]).text(stateName(label.presence)).endLine();
        }
        if (isFull && std::ranges::none_of(own, isListed))
            lines.name(given).number(0).number(0).number(none).number(none).text("nocall").text("present").endLine();
    });
    file.commit();
    return count;
}

} // namespace

const SegmentFormat correctedLabelsFormat{
    "labels",
    "Corrected labels",
    "The labels that have times, with your edits and verdicts worked in, and nothing that the rule alone found.",
    "csv",
    "label",
    false,
    writeCorrectedLabels};

} // namespace calltune

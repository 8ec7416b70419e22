#include "core/exports/editor_files.h"
#include "core/exports/segments/segment_export.h"

namespace calltune {
namespace {

bool isCall(const Segment& segment)
{
    return segment.state != Presence::Absent;
}

qint64 writeSegmentCsv(const SegmentJob& job)
{
    QStringList names;
    for (const QString& recording : job.rows().recordings())
        names << givenNameOf(job.workspace, recording);
    const QStringList header{"recording", "start", "end", "class", "state", "peak"};
    LineWriter file(job.request.path, job.inputFiles, ',', job.task);
    file.writeHeader(header);
    file.write(std::ssize(job.segments), int(header.size()), [&](qint64 index, Lines& lines) {
        if (const Segment& segment = job.segments[index]; isCall(segment)) {
            lines.name(names.at(segment.recording)).number(segment.span.start).number(segment.span.end);
            lines.name(job.source.table.classes[segment.classIndex]).text(stateName(segment.state));
            lines.number(segment.peak).endLine();
        }
    });
    file.commit();
    return std::ranges::count_if(job.segments, isCall);
}

qint64 writeSegmentRaven(const SegmentJob& job)
{
    std::vector<Segment> calls;
    std::ranges::copy_if(job.segments, std::back_inserter(calls), isCall);
    std::vector<char> named(job.rows().recordingCount());
    for (const Segment& call : calls)
        named[call.recording] = 1;
    const RavenPlaces places(job.workspace, job.rows(), recordingSeconds(job.workspace, job.rows(), named, job.task));
    const QStringList header = RavenPlaces::headerAround({"Species", "State", "Peak"});
    LineWriter file(job.request.path, job.inputFiles, '\t', job.task);
    file.writeHeader(header);
    file.write(std::ssize(calls), int(header.size()), [&](qint64 index, Lines& lines) {
        const Segment& call = calls[index];
        places.begin(lines, index, call.recording, call.span, call.band);
        lines.name(job.source.table.classes[call.classIndex]).text(stateName(call.state)).number(call.peak);
        places.end(lines, call.recording, call.span);
    });
    file.commit();
    return std::ssize(calls);
}

qint64 writeSegmentAudacity(const SegmentJob& job)
{
    writeAudacityTracks(job.request.path, job.rows().recordings(), job.inputFiles, job.task,
                        [&](int recording, LineWriter& track) {
                            const std::span segments = job.segmentsOf(recording);
                            track.write(std::ssize(segments), 3, [&](qint64 index, Lines& lines) {
                                const Segment& segment = segments[index];
                                if (!isCall(segment))
                                    return;
                                const QString& name = job.source.table.classes[segment.classIndex];
                                lines.number(segment.span.start).number(segment.span.end);
                                lines.text(segment.state == Presence::Present ? name : name + '?').endLine();
                                if (!segment.band.isEmpty())
                                    lines.text("\\").number(segment.band.lowHz).number(segment.band.highHz).endLine();
                            });
                        });
    return std::ranges::count_if(job.segments, isCall);
}

} // namespace

const SegmentFormat segmentCsvFormat{
    "csv", "Segments as CSV", "One line for each present or uncertain segment.", "csv", "segment",
    false, writeSegmentCsv};
const SegmentFormat segmentRavenFormat{
    "raven", "Segments for Raven", "One selection table, with times that run on across the files.", "txt", "segment",
    false,   writeSegmentRaven};
const SegmentFormat segmentAudacityFormat{
    "audacity",
    "Segments for Audacity",
    "A folder with a label track for each recording. An uncertain segment's name ends in a question mark.",
    "",
    "segment",
    false,
    writeSegmentAudacity};

} // namespace calltune

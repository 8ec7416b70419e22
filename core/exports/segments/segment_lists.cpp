#include "core/base/parallel.h"
#include "core/exports/editor_files.h"
#include "core/exports/segments/segment_export.h"

namespace calltune {
namespace {

bool isCall(const Segment& segment)
{
    return segment.state != Presence::Absent;
}

/// Has `addLine` write each present or uncertain segment, which it gets with its number from 0. Returns how many.
qint64 writeCalls(const SegmentJob& job, LineWriter& file, const QStringList& header,
                  const std::function<void(qint64 number, const Segment& call, Lines& lines)>& addLine)
{
    const int recordings = job.rows().recordingCount();
    std::vector<qint64> callsBefore(recordings + 1);
    for (int recording = 0; recording < recordings; ++recording)
        callsBefore[recording + 1] = callsBefore[recording] + job.segmenter.countsOf(recording).calls();

    file.writeHeader(header);
    // A stretch of recordings at a time, so that memory stays small and a long recording still has all cores.
    constexpr qint64 callsInStretch = 100'000;
    for (int first = 0, last = 0; first < recordings; first = last) {
        while (last < recordings && callsBefore[last] - callsBefore[first] < callsInStretch)
            ++last;
        job.task.report("Exporting", double(first) / recordings);
        std::vector<Segment> calls(callsBefore[last] - callsBefore[first]);
        parallelFor(last - first, [&](qint64 offset) {
            const int recording = first + int(offset);
            std::ranges::copy_if(job.segmenter.segmentsOf(recording),
                                 calls.begin() + (callsBefore[recording] - callsBefore[first]), isCall);
        });
        file.write(std::ssize(calls), int(header.size()),
                   [&](qint64 index, Lines& lines) { addLine(callsBefore[first] + index, calls[index], lines); });
    }
    file.commit();
    return callsBefore.back();
}

qint64 writeSegmentCsv(const SegmentJob& job)
{
    QStringList names;
    for (const QString& recording : job.rows().recordings())
        names << givenNameOf(job.workspace, recording);
    LineWriter file(job.request.path, job.inputFiles, ',', job.task.quiet());
    return writeCalls(job, file, {"recording", "start", "end", "class", "state", "peak"},
                      [&](qint64, const Segment& call, Lines& lines) {
                          lines.name(names.at(call.recording)).number(call.span.start).number(call.span.end);
                          lines.name(job.source.table.classes[call.classIndex]).text(stateName(call.state));
                          lines.number(call.peak).endLine();
                      });
}

qint64 writeSegmentRaven(const SegmentJob& job)
{
    std::vector<char> named(job.rows().recordingCount());
    for (int recording = 0; recording < std::ssize(named); ++recording)
        named[recording] = char(job.segmenter.countsOf(recording).calls() > 0);
    const RavenPlaces places(job.workspace, job.rows(), recordingSeconds(job.workspace, job.rows(), named, job.task));
    LineWriter file(job.request.path, job.inputFiles, '\t', job.task.quiet());
    return writeCalls(job, file, RavenPlaces::headerAround({"Species", "State", "Peak"}),
                      [&](qint64 number, const Segment& call, Lines& lines) {
                          places.begin(lines, number, call.recording, call.span, call.band);
                          lines.name(job.source.table.classes[call.classIndex]).text(stateName(call.state));
                          lines.number(call.peak);
                          places.end(lines, call.recording, call.span);
                      });
}

qint64 writeSegmentAudacity(const SegmentJob& job)
{
    writeAudacityTracks(job.request.path, job.rows().recordings(), job.inputFiles, job.task,
                        [&](int recording, LineWriter& track) {
                            const std::vector<Segment> segments = job.segmenter.segmentsOf(recording);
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
    return job.segmenter.counts().calls();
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

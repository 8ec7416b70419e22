#include "core/exports/editor_files.h"
#include "core/exports/segments/crops.h"
#include "core/exports/segments/frame_targets.h"
#include "core/formats/npy.h"
#include "core/segments/training_pieces.h"

#include <map>

namespace calltune {
namespace {

/// Calls `visit` with the span of each chunk and the segments that reach into it.
template <typename Visit>
void forEachChunk(const SegmentJob& job, const std::vector<Crop>& chunks, const Visit& visit)
{
    std::vector<Segment> open;
    auto next = job.segments.begin();
    for (std::size_t index = 0; index < chunks.size(); ++index) {
        job.task.report("Exporting", double(index) / double(chunks.size()));
        const Crop& chunk = chunks[index];
        for (; next != job.segments.end() &&
               std::pair(next->recording, next->span.start) < std::pair(chunk.recording, chunk.span.end);
             ++next)
            open.push_back(*next);
        std::erase_if(open, [&](const Segment& segment) {
            return segment.recording != chunk.recording || segment.span.end <= chunk.span.start + timeTolerance;
        });
        visit(chunk.span, open);
    }
}

/// The classes that are present, uncertain and confirmed absent in a chunk, as its arrays have them.
std::array<QStringList, 3> classesOfChunk(Span chunk, std::span<const Segment> segments, const FrameTargets& arrays,
                                          const QStringList& classes)
{
    std::map<int, bool> isRuledOut;
    for (const Segment& segment : segments)
        isRuledOut[segment.classIndex] |= segment.state == Presence::Absent && chunkHolds(chunk, segment.span);
    std::array<QStringList, 3> names;
    for (const auto& [classIndex, ruledOut] : isRuledOut) {
        bool isPresent = false;
        bool isMasked = false;
        for (qsizetype cell = classIndex; cell < arrays.targets.size(); cell += classes.size()) {
            isPresent = isPresent || arrays.targets[cell] == 1;
            isMasked = isMasked || arrays.mask[cell] == 0;
        }
        if (isPresent || isMasked || ruledOut)
            names[isPresent ? 0 : isMasked ? 1 : 2] << classes[classIndex];
    }
    return names;
}

qint64 writeChunks(const SegmentJob& job)
{
    const Rows& rows = job.rows();
    const double chunkSeconds = job.request.pieceSeconds;
    std::vector<char> used(rows.recordingCount());
    for (const Segment& segment : job.segments)
        used[segment.recording] = 1;
    const std::vector<double> seconds = recordingSeconds(job.workspace, rows, used, job.task);
    std::vector<Crop> chunks;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        for (const Span span : trainingChunks(job.segmentsOf(recording), seconds[recording], chunkSeconds))
            chunks.push_back({recording, span});
    }
    const CropFiles files(job, "chunks", std::move(chunks));

    const QStringList& classes = job.source.table.classes;
    const qint64 count = std::ssize(files.crops());
    const double framesEach = rows.hopSeconds() > 0 ? std::max(1.0, std::round(chunkSeconds / rows.hopSeconds())) : 1;
    requireRoomForFrames(double(std::max<qint64>(count, 1)) * framesEach, int(classes.size()));
    StagedFolder folder(job.request.path, job.inputFiles);
    AtomicFile targets(folder.pathOf("targets.npy"));
    AtomicFile mask(folder.pathOf("mask.npy"));
    for (AtomicFile* file : {&targets, &mask})
        file->write(npyHeader("|u1", {count, qint64(framesEach), classes.size()}));

    std::vector<std::array<QStringList, 3>> names;
    std::vector<Span> frames;
    forEachChunk(job, files.crops(), [&](Span chunk, std::span<const Segment> segments) {
        frames.clear();
        for (int frame = 0; frame < int(framesEach); ++frame)
            frames.push_back({chunk.start + chunkSeconds * frame / framesEach,
                              chunk.start + chunkSeconds * (frame + 1) / framesEach});
        const FrameTargets arrays(frames, int(classes.size()), segments,
                                  [&](const Segment& segment, Span) { return chunkHolds(chunk, segment.span); });
        targets.write(arrays.targets);
        mask.write(arrays.mask);
        names.push_back(classesOfChunk(chunk, segments, arrays, classes));
    });
    targets.commit();
    mask.commit();
    files.write(folder, {"present", "uncertain", "absent"}, [&](qint64 index, Lines& lines) {
        for (const QStringList& some : names[index])
            lines.name(some.join(';'));
    });
    writeClassList(folder, classes);
    folder.commit();
    return count;
}

qint64 writeNoise(const SegmentJob& job)
{
    // A call that is too short to be a segment is still no noise.
    SegmentSource source = job.source;
    source.rule.shortestSeconds = 0;
    const SegmentJob every{job.workspace, source, job.request, job.task};
    std::vector<Crop> stretches;
    for (int recording = 0; recording < job.rows().recordingCount(); ++recording) {
        job.task.check();
        for (const Span span :
             callFreeStretches(source, recording, every.segmentsOf(recording), job.request.pieceSeconds))
            stretches.push_back({recording, span});
    }
    const CropFiles files(job, "noise", std::move(stretches));
    StagedFolder folder(job.request.path, job.inputFiles);
    files.write(folder);
    folder.commit();
    return std::ssize(files.crops());
}

} // namespace

const SegmentFormat chunksFormat{
    "chunks",
    "Training chunks",
    "A folder with a list of chunks around the present segments and confirmed absences, and their targets and masks.",
    "",
    "chunk",
    true,
    writeChunks};
const SegmentFormat noiseFormat{"noise",
                                "Call-free stretches",
                                "A folder with a list of the stretches that have no segment and no label, as noise.",
                                "",
                                "noise clip",
                                true,
                                writeNoise};

} // namespace calltune

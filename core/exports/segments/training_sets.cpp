#include "core/base/parallel.h"
#include "core/exports/editor_files.h"
#include "core/exports/segments/crops.h"
#include "core/exports/segments/frame_targets.h"
#include "core/formats/npy.h"
#include "core/segments/training_pieces.h"

#include <map>

namespace calltune {
namespace {

/// The pieces that `find` gives for each recording, in the recordings' order.
std::vector<Crop> cropsOf(const SegmentJob& job, const std::function<std::vector<Span>(int recording)>& find)
{
    std::vector<std::vector<Span>> spans(job.rows().recordingCount());
    parallelFor(std::ssize(spans), [&](qint64 recording) {
        job.task.report("Placing the pieces", double(recording) / double(spans.size()));
        spans[recording] = find(int(recording));
    });
    std::vector<Crop> crops;
    for (int recording = 0; recording < std::ssize(spans); ++recording) {
        for (const Span span : spans[recording])
            crops.push_back({recording, span});
    }
    return crops;
}

/// Calls `visit` with the span of each of one recording's chunks, and the segments that reach into it.
template <typename Visit>
void forEachChunk(std::span<const Crop> chunks, std::span<const Segment> segments, const Visit& visit)
{
    std::vector<Segment> open;
    auto next = segments.begin();
    for (const Crop& chunk : chunks) {
        for (; next != segments.end() && next->span.start < chunk.span.end; ++next)
            open.push_back(*next);
        std::erase_if(open, [&](const Segment& each) { return each.span.end <= chunk.span.start + timeTolerance; });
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
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        const SegmentCounts& counts = job.segmenter.countsOf(recording);
        used[recording] = char(counts.present.count + counts.absent.count > 0);
    }
    const std::vector<double> seconds = recordingSeconds(job.workspace, rows, used, job.task);
    const CropFiles files(job, "chunks", cropsOf(job, [&](int recording) {
                              return trainingChunks(job.segmenter.segmentsOf(recording), seconds[recording],
                                                    chunkSeconds);
                          }));

    const QStringList& classes = job.source.table.classes;
    const qint64 count = std::ssize(files.crops());
    const double framesEach = rows.hopSeconds() > 0 ? std::max(1.0, std::round(chunkSeconds / rows.hopSeconds())) : 1;
    requireRoomForFrames(double(std::max<qint64>(count, 1)) * framesEach, int(classes.size()));
    StagedFolder folder(job.request.path, job.inputFiles);
    AtomicFile targets(folder.pathOf("targets.npy"));
    AtomicFile mask(folder.pathOf("mask.npy"));
    for (AtomicFile* file : {&targets, &mask})
        file->write(npyHeader("|u1", {count, qint64(framesEach), classes.size()}));

    std::vector<std::array<std::string, 3>> names;
    std::vector<Span> frames;
    const auto writeChunk = [&](Span chunk, std::span<const Segment> segments) {
        job.task.report("Exporting", double(names.size()) / double(count));
        frames.clear();
        for (int frame = 0; frame < int(framesEach); ++frame)
            frames.push_back({chunk.start + chunkSeconds * frame / framesEach,
                              chunk.start + chunkSeconds * (frame + 1) / framesEach});
        const FrameTargets arrays(frames, int(classes.size()), segments,
                                  [&](const Segment& segment, Span) { return chunkHolds(chunk, segment.span); });
        targets.write(arrays.targets);
        mask.write(arrays.mask);
        std::ranges::transform(classesOfChunk(chunk, segments, arrays, classes), names.emplace_back().begin(),
                               [](const QStringList& some) { return some.join(';').toStdString(); });
    };
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        if (const std::span chunks = files.cropsIn(recording); !chunks.empty())
            forEachChunk(chunks, job.segmenter.segmentsOf(recording), writeChunk);
    }
    targets.commit();
    mask.commit();
    files.write(folder, {"present", "uncertain", "absent"}, [&](qint64 index, Lines& lines) {
        for (const std::string& some : names[index])
            lines.name(some);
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
    const std::optional stricter =
        source.rule == job.source.rule ? std::nullopt : std::make_optional<TableSegmenter>(source, job.task);
    const TableSegmenter& every = stricter ? *stricter : job.segmenter;
    const CropFiles files(job, "noise", cropsOf(job, [&](int recording) {
                              return callFreeStretches(source, recording, every.segmentsOf(recording),
                                                       job.request.pieceSeconds);
                          }));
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

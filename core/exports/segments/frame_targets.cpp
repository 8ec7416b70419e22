#include "core/exports/segments/frame_targets.h"

#include "core/base/atomic_file.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/exports/segments/segment_export.h"
#include "core/formats/npy.h"
#include "core/segments/training_pieces.h"

#include <QtEndian>

namespace calltune {
namespace {

/// Where windows overlap, a segment reaches into rows that scored low. Its own rows are those that it fills.
bool isRowOf(const Segment& segment, Span row)
{
    if (segment.origin == Segment::Origin::Rule)
        return row.overlap(segment.span) >= row.length() - timeTolerance;
    return chunkHolds(row, segment.span) ||
           (segment.origin == Segment::Origin::Edit && segment.span.contains(row.centre()));
}

qint64 writeMasks(const SegmentJob& job)
{
    const Rows& rows = job.rows();
    const int classCount = job.source.table.classCount();
    StagedFolder folder(job.request.path, job.inputFiles);
    const QStringList names = safeFileNames(rows.recordings());
    parallelFor(rows.recordingCount(), [&](qint64 index) {
        job.task.report("Exporting", double(index) / rows.recordingCount());
        const auto recording = int(index);
        requireRoomForFrames(rows.of(recording).size(), classCount);
        requireMemory(rows.of(recording).size() * (3.0 * sizeof(Span) + 3.0 * classCount), "A recording's mask");
        std::vector<Span> frames;
        std::vector<double> times;
        for (int row = rows.of(recording).begin; row < rows.of(recording).end; ++row) {
            frames.push_back(rows.span(recording, row));
            times.insert(times.end(), {frames.back().start, frames.back().end});
        }
        const FrameTargets arrays(frames, classCount, job.segmenter.segmentsOf(recording), isRowOf);
        const QByteArray header = npyHeader("|u1", {std::ssize(frames), classCount});
        writeFile(folder.pathOf(names[index] + ".targets.npy"), header + arrays.targets);
        writeFile(folder.pathOf(names[index] + ".mask.npy"), header + arrays.mask);
        qToLittleEndian<double>(times.data(), std::ssize(times), times.data());
        writeFile(folder.pathOf(names[index] + ".frames.npy"),
                  npyHeader("<f8", {std::ssize(frames), 2}).append(QByteArrayView(std::as_bytes(std::span(times)))));
    });
    writeClassList(folder, job.source.table.classes);
    folder.commit();
    return rows.recordingCount();
}

} // namespace

FrameTargets::FrameTargets(std::span<const Span> frames, int classCount, std::span<const Segment> segments,
                           const std::function<bool(const Segment&, Span frame)>& makesTarget)
    : targets(std::ssize(frames) * classCount, '\0'), mask(targets.size(), '\1')
{
    double longestSeconds = 0;
    for (const Span frame : frames)
        longestSeconds = std::max(longestSeconds, frame.length());
    for (const Segment& segment : segments) {
        if (segment.state == Presence::Absent)
            continue;
        for (auto frame = std::ranges::lower_bound(frames, segment.span.start - longestSeconds, {}, &Span::start);
             frame != frames.end() && frame->start < segment.span.end; ++frame) {
            if (!marks(segment.span, *frame))
                continue;
            const qsizetype cell = (frame - frames.begin()) * classCount + segment.classIndex;
            mask[cell] = targets[cell] =
                char(targets[cell] == 1 || (segment.state == Presence::Present && makesTarget(segment, *frame)));
        }
    }
}

void requireRoomForFrames(double frames, int classCount)
{
    if (const double gigabytes = frames * classCount / 1e9; gigabytes > 2)
        throw Error(
            QString("An array of frames by classes would take %1 GB, and the limit is 2 GB. Pool the scores into "
                    "longer windows, or export fewer recordings at a time (--only).")
                .arg(gigabytes, 0, 'f', 1));
}

void writeClassList(const StagedFolder& folder, const QStringList& classes)
{
    writeFile(folder.pathOf("classes.txt"), (classes.join('\n') + '\n').toUtf8());
}

const SegmentFormat masksFormat{
    "masks",
    "Frame targets and masks",
    "A folder with NumPy arrays for each recording: targets and a mask of frames by classes, and the frames' times.",
    "",
    "recording",
    false,
    writeMasks};

} // namespace calltune

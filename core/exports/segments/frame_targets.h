#pragma once

#include "core/base/staged_folder.h"
#include "core/segments/segmenter.h"

namespace calltune {

/// Frames by classes, a byte each.
struct FrameTargets {
    /// 1 where the class is present.
    QByteArray targets;
    /// 0 where it is uncertain, and should not count in a loss.
    QByteArray mask;

    /// A segment marks a frame as a label marks a window. A marked frame is masked, unless a present segment
    /// `makesTarget` of it. `frames` ascend.
    FrameTargets(std::span<const Span> frames, int classCount, std::span<const Segment> segments,
                 const std::function<bool(const Segment&, Span frame)>& makesTarget);
};

/// Throws Error if that many frames would make an array of more than 2 GB.
void requireRoomForFrames(double frames, int classCount);

/// Writes classes.txt: the names of the arrays' columns, one a line.
void writeClassList(const StagedFolder& folder, const QStringList& classes);

} // namespace calltune

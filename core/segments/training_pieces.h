#pragma once

#include "core/segments/segmenter.h"

namespace calltune {

/// Whether the chunk holds at least three quarters of the segment, or is filled by it.
bool chunkHolds(Span chunk, Span segment);

/// Ascending chunks of one recording, such that each present or confirmed absent segment is held by one or, if it is
/// longer, covered by chunks that it fills. They lie within the recording unless it is shorter than one.
std::vector<Span> trainingChunks(std::span<const Segment> segments, double recordingSeconds, double chunkSeconds);

/// The scored stretches of a recording that keep half a second away from every label and every present or uncertain
/// segment, cut into pieces of at most a minute (or twice `leastSeconds`). There are none in a clip that has a weak
/// label with no segment, since that call may be anywhere.
std::vector<Span> callFreeStretches(const SegmentSource& source, int recording, std::span<const Segment> segments,
                                    double leastSeconds);

} // namespace calltune

#pragma once

#include "core/segments/queues.h"
#include "core/workspace/verdicts.h"

namespace calltune {

/// For each item in order, the window that has its class's highest score, since a verdict is on one window. No window
/// comes twice, and there are at most `most`. Frames too short to judge alone come with the rest of their call.
std::vector<ReviewClip> clipsOfQueue(std::span<const QueueItem> items, const ScoreTable& table, int most);

} // namespace calltune

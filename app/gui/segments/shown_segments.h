#pragma once

#include "app/gui/document/context.h"
#include "core/segments/queues.h"

namespace calltune {

/// Of a set, as the results now stand. Unset while it has no scores.
std::optional<QueueSource> queueSourceOf(const Context& context, Set which);
std::optional<QueueSource> viewedQueueSource(const Context& context);

/// Whether the shown recording has scores over time.
bool hasShownSegments(const Context& context);
/// Of one class of the viewed table, in the shown recording. Only with `hasShownSegments`.
std::vector<Segment> shownSegments(const Context& context, int classIndex);

} // namespace calltune

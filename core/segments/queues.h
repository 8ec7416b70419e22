#pragma once

#include "core/recipe/recipe.h"
#include "core/segments/segmenter.h"
#include "core/workspace/workspace.h"

namespace calltune {

/// A place to look at.
struct QueueItem {
    QString recording;
    QString className;
    Span span;
    double score = 0;   ///< The highest calibrated probability in it.
    double urgency = 0; ///< What its queue is ordered by.

    bool operator==(const QueueItem&) const = default;
};

/// The likeliest mistakes first, without those that the user has dealt with.
struct Queue {
    static constexpr int usualMost = 10'000;

    std::vector<QueueItem> items;
    qint64 length = 0; ///< With those past the most that were asked for.
};

/// `table` is what the recipe makes of one of the workspace's sets.
SegmentSource segmentSourceOf(const Workspace& workspace, const ScoreTable& table, const SegmentRule& rule);

struct QueueSource {
    SegmentSource segments;
    /// Every run of the set before the recipe, and the recipe.
    std::vector<ScoreTable> runs;
    Recipe recipe;
    /// Noisy scores make millions of items, and nobody works through those.
    int mostItems = Queue::usualMost;
};

struct QueueKind {
    const char* name;
    const char* title;
    const char* description;
    /// What the source lacks for it, or null.
    const char* (*lack)(const QueueSource& source);
    Queue (*find)(const QueueSource& source, const Task& task);

    /// Why there is no such queue, or an empty string.
    QString problem(const QueueSource& source) const;
};

std::span<const QueueKind> queueKinds();
/// Null if there is none of that name.
const QueueKind* queueKindNamed(const QString& name);

/// Throws Error if it has a `problem`.
Queue queueOf(const QueueKind& kind, const QueueSource& source, const Task& task = {});

/// What the latest edit or verdict that reaches into the item says. Empty if it has not been dealt with.
std::optional<Presence> lastSaidOf(const QueueItem& item, const Annotations& annotations);

} // namespace calltune

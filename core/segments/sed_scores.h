#pragma once

#include "core/segments/segmenter.h"

// Segment-based and event-based F1, as sed_eval defines them, with its default settings.

namespace calltune {

struct SedCounts {
    qint64 matched = 0;
    qint64 labelled = 0;
    qint64 found = 0;

    /// NaN if there is nothing on either side.
    double f1() const { return 2 * double(matched) / double(labelled + found); }
    SedCounts& operator+=(const SedCounts& other);
    bool operator==(const SedCounts&) const = default;
};

struct SedScore {
    /// Of seconds from time 0, each active if any event reaches into it.
    SedCounts seconds;
    /// Of events, paired one to one as often as can be. The starts of a pair are within 0.2 s, and the ends within
    /// that or half the label's length.
    SedCounts events;

    SedScore& operator+=(const SedScore& other);
};

/// Of one class in one recording. `labelled` ascends.
SedScore sedScoreOf(const std::vector<Span>& labelled, const SpanSet& found);

struct SedScores {
    SedScore all; ///< The sum over the classes.
    std::vector<SedScore> byClass;
};

/// The rule's present segments, without edits, against the corrected labels, where these are full and have times.
/// Unset if they are so nowhere.
std::optional<SedScores> sedScoresOf(const SegmentSource& source, const Task& task = {});

} // namespace calltune

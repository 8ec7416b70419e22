#pragma once

#include "core/base/task.h"
#include "core/segments/segmenter.h"

namespace calltune {

/// The segments of some recordings, by state.
struct SegmentCounts {
    struct Part {
        qint64 count = 0;
        double seconds = 0;
    };
    Part present;
    Part uncertain;
    Part absent; ///< What someone has ruled out.

    qint64 calls() const { return present.count + uncertain.count; }
};

/// The pseudo-labels of all classes. It finds them a recording at a time and keeps none, since those of noisy scores
/// would outweigh the table. The source must outlive it. Any thread may use it.
class TableSegmenter
{
public:
    /// Throws Error if the source has a `problem`.
    explicit TableSegmenter(const SegmentSource& source, const Task& task = {});

    /// By start and class.
    std::vector<Segment> segmentsOf(int recording) const;

    const SegmentCounts& countsOf(int recording) const { return m_counts[recording]; }
    SegmentCounts counts() const;

private:
    using Finder = std::vector<Segment> (ClassSegmenter::*)(int recording) const;

    void findClasses(const SegmentSource& source, const Task& task);
    /// A list for each of the recording's classes.
    std::vector<std::vector<Segment>> byClass(int recording, Finder find) const;

    const Rows& m_rows;
    std::vector<ClassSegmenter> m_segmenters;
    /// Those that reach the low threshold there, or of which someone has stated something.
    std::vector<std::vector<quint16>> m_classesByRecording;
    std::vector<SegmentCounts> m_counts;
};

} // namespace calltune

#pragma once

#include "core/base/span.h"

#include <QHash>
#include <QStringList>

#include <limits>
#include <memory>
#include <vector>

namespace calltune {

/// Rows from `begin` up to, and without, `end`.
struct RowRange {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
};

/// Times that differ by less are the same time.
constexpr double timeTolerance = 1e-9;

/// The span of a row or label that stands for a whole recording.
constexpr Span wholeRecording{0, std::numeric_limits<double>::infinity()};

/// `seconds` to the nanosecond, which drops the noise that sums and products leave: 3 × 0.1 is 0.3.
double tidySeconds(double seconds);

/// What the rows of a table stand for. Each recording's rows are consecutive and ordered by span. Immutable.
class Rows
{
public:
    enum class Timing {
        Whole,   ///< One row a recording.
        Indexed, ///< Numbered windows whose times are not known: the span of number n is n to n + 1.
        Timed
    };

    /// Windows of one length, evenly spaced from time 0.
    struct Grid {
        double windowSeconds = 0;
        double hopSeconds = 0;

        Span span(int index) const;
        bool operator==(const Grid&) const = default;
    };

    /// `offsets` holds each recording's first row, and then the count of rows.
    Rows(QStringList recordings, std::vector<int> offsets, Timing timing, std::vector<Span> spans);
    /// Stores nothing for a row, so that a season of windows costs no memory.
    Rows(QStringList recordings, std::vector<int> offsets, Grid grid);
    /// One row a recording.
    explicit Rows(const QStringList& recordings);

    Timing timing() const { return m_timing; }
    int count() const { return m_offsets.back(); }
    const QStringList& recordings() const { return m_recordings; }
    int recordingCount() const { return int(m_recordings.size()); }
    /// -1 if there is none of that name.
    int indexOf(const QString& recording) const { return m_index.value(recording, -1); }

    RowRange of(int recording) const { return {m_offsets[recording], m_offsets[recording + 1]}; }
    int recordingOf(int row) const;
    Span span(int recording, int row) const;

    /// A range that holds every row of the recording that overlaps or touches `span`, and few others.
    RowRange near(int recording, Span span) const;
    /// The row with this span, or -1.
    int find(int recording, Span span) const;
    /// The usual distance between the starts of consecutive rows; 0 if no recording has two.
    double hopSeconds() const;

    /// The rows of these recordings alone.
    Rows only(const std::vector<int>& recordings) const;

    bool operator==(const Rows& other) const;

private:
    QStringList m_recordings;
    QHash<QString, int> m_index;
    std::vector<int> m_offsets;
    Timing m_timing;
    std::vector<Span> m_spans;
    Grid m_grid;
    double m_longestSeconds = 0;
};

using RowsPtr = std::shared_ptr<const Rows>;

/// The most rows that a table may have, counting every window of a detection list's recordings.
constexpr qint64 maxRows = 500'000'000;

} // namespace calltune

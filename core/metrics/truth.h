#pragma once

#include "core/table/labels.h"
#include "core/table/score_table.h"

namespace calltune {

/// A scored row that stands for `weight` rows, since it was drawn with a chance of 1 over that.
struct SampledRow {
    int row;
    double weight;
};

/// What the labels say of one class, as ascending lists of scored rows.
struct ClassTruth {
    std::vector<int> present;
    std::vector<int> absent;  ///< Outside the fully labelled rows, where absence must be stated.
    std::vector<int> unknown; ///< Inside them.
    qint64 absentCount = 0;   ///< Stated or not.
    bool counts = true;       ///< False for `nocall`, which is in no metric.
    /// The known rows that stand for more than themselves. Fully labelled rows never do.
    std::vector<SampledRow> sampled;
    /// Where the truth is a number or a text: that of each scored row.
    std::vector<double> values;
    QStringList texts;

    qint64 knownCount() const { return qint64(present.size()) + absentCount; }
    /// How many rows a known one stands for in an estimate of precision.
    double weightAt(int scoredRow) const;
};

/// Labels laid on the rows of a table. Only some of those rows are scored; they are numbered anew from 0. Immutable.
class Truth
{
public:
    /// Reads only the table's rows and classes. A label that was picked, and not sampled, only corrects full labels.
    Truth(const ScoreTable& table, const Labels& labels);

    int rowCount() const { return m_offsets.back(); }
    /// The scored rows of one of the table's recordings.
    RowRange rowsOf(int recording) const { return {m_offsets[recording], m_offsets[recording + 1]}; }
    int recordingOf(int scoredRow) const;
    /// A value for each of the table's recordings, repeated for each of its scored rows.
    std::vector<int> byRow(std::span<const int> byRecording) const;
    /// How many recordings are scored. One of a detection list may be so without a row.
    int scoredRecordingCount() const { return m_scoredRecordings; }
    /// Whether a scored row is the highest of a recording's rows, as for labels without times.
    bool isPerRecording() const { return m_perRecording; }
    /// What a scored row covers in its recording.
    Span spanOf(int scoredRow) const;

    /// One for each of the table's classes.
    const std::vector<ClassTruth>& classes() const { return m_classes; }
    int countedClassCount() const;
    /// Ascending runs of the scored rows in which a class with no label is absent.
    const std::vector<RowRange>& fullRows() const { return m_fullRows; }
    bool isFull(int scoredRow) const;
    Presence presenceAt(int scoredRow, int classIndex) const;
    /// Whether the truth is numbers or texts, so that nothing is present or absent.
    bool hasValues() const;
    /// Whether most cells are unknown.
    bool isPartial() const { return m_partial; }
    bool hasUnknownCells() const { return m_hasUnknownCells; }
    /// Whether all that is known are verdicts on detections. They give precision, but nothing of what was missed.
    bool hasOnlyVerdicts() const { return m_hasVerdicts && !m_hasOtherLabels && m_fullRows.empty(); }

    /// A column of the table on the scored rows.
    ScoreColumn select(const ScoreColumn& column, int classIndex) const;

private:
    /// Consecutive scored rows that are consecutive in the table.
    struct Stretch {
        RowRange tableRows;
        int firstScored;
    };

    struct Selections;

    ColumnPtr selectListed(const ColumnPtr& column, int classIndex) const;
    void addRecording(int recording, const RecordingLabels& labels, const std::vector<int>& classOfLabel);
    void settle(ClassTruth& truth) const;

    RowsPtr m_tableRows;
    RowsPtr m_rows; ///< The table's, or one a recording.
    bool m_perRecording;
    std::vector<int> m_offsets{0};
    std::vector<Stretch> m_stretches;
    std::vector<RowRange> m_fullRows;
    std::vector<ClassTruth> m_classes;
    std::shared_ptr<Selections> m_selections;
    int m_scoredRecordings = 0;
    bool m_partial = false;
    bool m_hasUnknownCells = false;
    bool m_hasVerdicts = false;
    bool m_hasOtherLabels = false;
};

} // namespace calltune

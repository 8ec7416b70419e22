#include "core/metrics/stated_cells.h"

namespace calltune {
namespace {

Labels withPartialCoverage(const Labels& labels)
{
    Labels stated{labels.classes};
    for (auto entry = labels.recordings.cbegin(); entry != labels.recordings.cend(); ++entry) {
        if (!entry->labels.empty())
            stated.recordings.insert(entry.key(), {entry->labels, {{wholeRecording, false}}});
    }
    // What was picked is of no use to an estimate, but holds for its own cell.
    for (RecordingLabels& recording : stated.recordings) {
        for (Label& label : recording.labels)
            label.weight = 1;
    }
    return stated;
}

} // namespace

StatedCells::StatedCells(const ScoreTable& table, const Labels& labels)
    : m_rows(table.rows), m_truth(table, withPartialCoverage(labels))
{
}

Presence StatedCells::at(int recording, int row, int classIndex) const
{
    const RowRange scored = m_truth.rowsOf(recording);
    if (scored.size() == 0)
        return Presence::Unknown;
    return m_truth.presenceAt(scored.begin + (m_truth.isPerRecording() ? 0 : row - m_rows->of(recording).begin),
                              classIndex);
}

} // namespace calltune

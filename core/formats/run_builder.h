#pragma once

#include "core/formats/placed_sheet.h"
#include "core/formats/run.h"
#include "core/table/class_numbering.h"
#include "core/table/labels.h"

namespace calltune {

/// What is known of all recordings, by their ids in the catalogue, once every source is paired.
struct PairedRecordings {
    QStringList names;
    std::vector<char> kept;
    /// Where a detection list's windows end.
    std::vector<double> endSeconds;
};

/// Turns the sheets of one run into its table, in two phases, since the names and lengths of recordings are known only
/// after all sources are paired.
class RunBuilder
{
public:
    /// Adds the run's classes to the catalogue, and decides the scale. Throws Error for sheets that do not go together.
    RunBuilder(std::vector<PlacedSheet> sheets, ReadOptions options, ClassNumbering numbering);

    bool isSparse() const { return m_sparse; }
    /// Raises each recording's entry to the last time that the run names in it.
    void noteEnds(std::vector<double>& endSeconds) const;

    /// `labelled` gives the keys of the classes that are labelled in a recording; a detection list gets a column for
    /// each.
    Run build(const PairedRecordings& paired, const std::function<QStringList(int recording)>& labelled) &&;

private:
    struct Place;

    void numberClasses(std::size_t sheet);
    void decideScale();
    void chooseRecordings(const PairedRecordings& paired);
    void placeOnListedRows(Run& run);
    bool placeOnGrid(Run& run, const PairedRecordings& paired);
    void fillDense(Run& run);
    void fillSparse(Run& run, const QStringList& labelledClasses);
    [[noreturn]] void refuseConflict(const Run& run, int row, int classNumber) const;

    std::vector<PlacedSheet> m_sheets;
    ReadOptions m_options;
    ClassNumbering m_numbering;
    std::vector<std::vector<int>> m_classes; ///< As SourceSheet::classes, in m_numbering's numbers.
    std::vector<std::vector<int>> m_rows;    ///< As SourceSheet::rows.
    bool m_sparse = false;
    Rows::Timing m_timing = Rows::Timing::Timed;
    Scale m_scale = Scale::Probability;
    double m_lowest = 0;
    std::vector<int> m_recordingIds; ///< Of the table's recordings.
    std::vector<int> m_recordingOf;  ///< The table's recording for each id, or -1.
    QStringList m_recordingNames;
};

} // namespace calltune

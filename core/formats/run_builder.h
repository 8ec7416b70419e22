#pragma once

#include "core/formats/run.h"
#include "core/formats/score_range.h"
#include "core/table/class_numbering.h"

#include <QSet>

namespace calltune {

/// Turns the sheets of one run into its table, in two phases, since the names and lengths of recordings are known only
/// after all sources are paired.
class RunBuilder
{
public:
    /// Adds the run's classes to the catalogue, and decides the scale. Throws Error for sheets that do not go together.
    RunBuilder(std::vector<PlacedSheet> sheets, ReadOptions options, ClassNumbering numbering);

    bool isSparse() const { return !m_sheets.front().isWide(); }
    /// Raises each recording's entry to the last time that the run names in it.
    void noteEnds(std::vector<double>& endSeconds) const;

    /// `labelled` gives the keys of the classes that are labelled in a recording; a detection list gets a column for
    /// each.
    Run build(const PairedRecordings& paired, const std::function<QSet<QString>(int recording)>& labelled) &&;

private:
    std::vector<ScoreSheet> m_sheets;
    ReadOptions m_options;
    QStringList m_classKeys;
    ScoreRange m_range{};
};

} // namespace calltune

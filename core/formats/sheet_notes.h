#pragma once

#include "core/formats/placed_sheet.h"

namespace calltune {

/// What was left out or assumed in reading sheets. A finding is told once, however many files it holds for.
class SheetNotes
{
public:
    void note(const PlacedSheet& placed, const ReadOptions& options);
    /// Files of a folder that are of no layout for this purpose.
    void noteSkipped(const QStringList& paths, Purpose purpose);

    QStringList sentences() const;

private:
    QMap<QString, QStringList> m_pathsByFinding;
    QMap<QString, bool> m_chosenColumns; ///< Whether any sheet has it.
};

} // namespace calltune

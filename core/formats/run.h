#pragma once

#include "core/formats/sheet.h"
#include "core/table/score_table.h"

#include <QMap>

namespace calltune {

/// One sheet of a run without its scores, kept so that an export can have the same rows, order and other columns.
struct SourceSheet {
    Sheet sheet;
    /// The table's row for each of the sheet's; -1 if it was left out.
    std::vector<int> rows;
    /// The table's class for each column of a wide sheet, or for each row of another; negative if there is none.
    std::vector<int> classes;
    /// By row of a detection list: its `nocall` lines, which are in no column but may be all that names a recording.
    QMap<int, double> noCallScores;
};

/// One model's scores on one set of recordings.
struct Run {
    QString name;
    ScoreTable table;
    QList<SourceSheet> sources; ///< Shared between copies.

    int averagedFiles = 0; ///< How many files with the same rows were averaged; otherwise 0.
    int listedRows = 0;    ///< Rows with a score.
    int listedClasses = 0; ///< Classes with a score. A detection list also gets a column for each labelled class.
    /// A detection list whose windows have no one length and hop, so that only the listed ones are rows.
    bool isIrregular = false;
};

} // namespace calltune

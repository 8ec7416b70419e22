#pragma once

#include "core/exports/export.h"
#include "core/exports/line_writer.h"

namespace calltune {

/// What a format needs to write its file.
struct ExportJob {
    const Workspace& workspace;
    const Recipe& recipe;
    const ExportRequest& request;
    const Task& task;
    std::vector<ScoreTable> runs;
    /// The first run, whose files set the layout.
    const Run& source;
    /// After the recipe.
    ScoreTable table;
    QStringList inputFiles;

    /// Opens the requested file.
    LineWriter open(char separator = ',') const { return {request.path, inputFiles, separator, task}; }
    /// Likewise, with tabs if `sheet` has them, unless the name asks for a .csv file and the sheet is none.
    LineWriter openLike(const Sheet& sheet) const;

    /// The scale to write scores in. Throws Error if none was asked for and probabilities would merge distinct scores.
    Scale scaleToWrite() const;

    /// Whether the recipe left the source's rows as they were.
    bool keepsRows() const { return table.rows == source.table.rows; }
    /// Every row of the table once: in the order of the source's files, if it has the same rows.
    std::vector<int> rowsInSourceOrder() const;

    /// What the tables called a recording, with any folders.
    std::string givenName(int recording) const;
    /// BirdCLEF's <recording>_<end second>, or only the recording for a row that is all of it.
    std::string rowId(int recording, int row) const;
    /// Whether such ids would read back as the same windows, which takes BirdCLEF's length for all of them.
    bool rowIdsHoldWindows() const;
};

/// The calibrated form of a stored score.
inline double scoreToWrite(const ScoreColumn& column, int row, Scale scale)
{
    const double score = column.scoreAt(row);
    return scale == Scale::Logit ? column.calibration.logit(score) : column.calibration.probability(score);
}

// One file each, in formats/.
extern const ExportFormat sameLayoutFormat, labelListFormat, birdClef2022Format, detectionsFormat, ravenFormat,
    audacityFormat;

/// Writes the table with the rows and columns of `request.likePath`.
qint64 writeLikeSample(const ExportJob& job);

} // namespace calltune

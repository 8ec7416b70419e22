#pragma once

#include "core/exports/export_job.h"

namespace calltune {

struct Cell {
    int row;
    int classIndex;

    auto operator<=>(const Cell&) const = default;
};

/// The cells whose probability reaches `threshold`, by row and then class. `nocall` is never among them.
/// With no threshold, all listed cells.
std::vector<Cell> cellsReaching(const ScoreTable& table, std::optional<double> threshold);

/// Which classes are predicted in which rows.
class Answers
{
public:
    explicit Answers(const ExportJob& job)
        : m_classes(job.table.classes), m_cells(cellsReaching(job.table, job.recipe.threshold))
    {
    }

    bool has(int row, int classIndex) const { return std::ranges::binary_search(m_cells, Cell{row, classIndex}); }
    /// The names in column order with spaces between them, and underscores for any within them; or "nocall".
    QString listOf(int row) const;

private:
    QStringList m_classes;
    std::vector<Cell> m_cells;
};

struct Detection {
    int recording;
    Span span;
    int classIndex;
    double score;
    double rawScore;
    double threshold; ///< The class's, as a score before its factor.
    bool confirmed;
};

/// What is at or above the threshold and not confirmed wrong, as far as the request wants it, by recording and time.
std::vector<Detection> detectionsOf(const ExportJob& job);

/// The length of each recording that has a detection: its audio's, or else up to its last window.
std::vector<double> recordingSecondsOf(const ExportJob& job, std::span<const Detection> detections);

} // namespace calltune

#pragma once

#include "core/metrics/metric.h"

namespace calltune {

/// What passes a cut through one class's known cells.
struct CurvePoint {
    int passed = 0; ///< The first so many of the ranked cells.
    int hits = 0;
    double precision = 1; ///< A sampled cell counts for all that it stands for.
    double recall = 0;
    double falseAlarmRate = 0;
};

/// The cells whose probability lies from `low` up to, and without, `high`. The last bin has no upper end.
struct CellBin {
    double low = 0;
    double high = 0;
    RowRange cells; ///< Positions among the ranked cells.
    int present = 0;
    /// In both, a sampled cell counts for all that it stands for.
    double meanProbability = 0;
    double presentShare = 0;

    int absent() const { return cells.size() - present; }
};

/// One class's known cells by descending stored score. A factor keeps that order, so this outlasts a drag. Cells that a
/// detection list leaves out pass no cut and lie in no bin, but count in the rates. Immutable.
class RankedCells
{
public:
    struct Cell {
        double score;
        int row; ///< A scored row.
        bool isPresent;
    };

    RankedCells(const Scored& scored, int classIndex);

    /// Whether these are the class's cells in `scored`, under whatever calibration.
    bool areOf(const Scored& scored, int classIndex) const;

    const std::vector<Cell>& cells() const { return m_cells; }
    qint64 presentCount() const { return std::ssize(known().present); }
    qint64 absentCount() const { return known().absentCount; }

    /// A point for each distinct score, from the highest, but for those within `resolution` of the last in every rate.
    std::vector<CurvePoint> curve(double resolution = 0) const;
    CurvePoint operatingPoint(const Calibration& calibration, double threshold) const;
    /// Equal bins from 0 to 1.
    std::vector<CellBin> bins(const Calibration& calibration, int count) const;

    /// The scored rows of the `count` cells whose rank is nearest to a position, the nearest first.
    std::vector<int> rowsNear(int position, int count) const;
    /// The scored rows of a bin's cells, or of those of one kind.
    std::vector<int> rowsIn(const CellBin& bin, std::optional<bool> present = {}) const;
    /// The scored rows of the `count` cells whose probability is furthest from the truth, the furthest first.
    std::vector<int> worstRows(const Calibration& calibration, int count) const;

private:
    const ClassTruth& known() const { return m_truth->classes()[m_classIndex]; }
    /// Adds the next ranked cell to the point, and to the tally of its precision.
    void passNext(CurvePoint& point, Tally& precision) const;
    int countReaching(double score) const;

    std::shared_ptr<const Truth> m_truth;
    int m_classIndex;
    ColumnPtr m_column;
    std::vector<Cell> m_cells;
};

} // namespace calltune

#include "core/charts/ranked_cells.h"

#include "core/charts/examples.h"
#include "core/fit/known_cells.h"

namespace calltune {

RankedCells::RankedCells(const Scored& scored, int classIndex)
    : m_truth(scored.truth), m_classIndex(classIndex), m_column(scored.columns[classIndex].data)
{
    forEachKnownCell(*m_truth, classIndex, *m_column,
                     [this](int row, double score, bool isPresent) { m_cells.push_back({score, row, isPresent}); });
    std::ranges::stable_sort(m_cells, std::greater(), &Cell::score);
}

bool RankedCells::areOf(const Scored& scored, int classIndex) const
{
    return m_truth == scored.truth && m_classIndex == classIndex && m_column == scored.columns[classIndex].data;
}

void RankedCells::passNext(CurvePoint& point, Tally& precision) const
{
    const Cell& cell = m_cells[point.passed++];
    const double weight = known().weightAt(cell.row);
    precision += {cell.isPresent ? weight : 0, weight};
    point.hits += int(cell.isPresent);
    point.precision = precision.value();
    point.recall = point.hits / std::max(1.0, double(presentCount()));
    point.falseAlarmRate = (point.passed - point.hits) / std::max(1.0, double(absentCount()));
}

int RankedCells::countReaching(double score) const
{
    return int(std::ranges::upper_bound(m_cells, score, std::greater(), &Cell::score) - m_cells.begin());
}

std::vector<CurvePoint> RankedCells::curve(double resolution) const
{
    const auto distance = [](const CurvePoint& a, const CurvePoint& b) {
        return std::max(
            {std::abs(a.precision - b.precision), b.recall - a.recall, b.falseAlarmRate - a.falseAlarmRate});
    };
    std::vector<CurvePoint> points;
    CurvePoint point;
    Tally precision;
    for (int passed = 1; passed <= std::ssize(m_cells); ++passed) {
        passNext(point, precision);
        const bool isLast = passed == std::ssize(m_cells);
        if (!isLast && m_cells[passed].score == m_cells[passed - 1].score)
            continue;
        if (isLast || points.empty() || distance(points.back(), point) >= resolution)
            points.push_back(point);
    }
    return points;
}

CurvePoint RankedCells::operatingPoint(const Calibration& calibration, double threshold) const
{
    CurvePoint point;
    Tally precision;
    for (const int passed = countReaching(calibration.cut(threshold)); point.passed < passed;)
        passNext(point, precision);
    return point;
}

std::vector<CellBin> RankedCells::bins(const Calibration& calibration, int count) const
{
    std::vector<CellBin> bins;
    auto end = int(m_cells.size());
    for (int index = 0; index < count; ++index) {
        CellBin bin{double(index) / count, double(index + 1) / count};
        bin.cells = {index + 1 < count ? countReaching(calibration.cut(bin.high)) : 0, end};
        double total = 0;
        for (const Cell& cell : std::span(m_cells).subspan(bin.cells.begin, bin.cells.size())) {
            const double weight = known().weightAt(cell.row);
            total += weight;
            bin.present += int(cell.isPresent);
            bin.presentShare += cell.isPresent ? weight : 0;
            bin.meanProbability += weight * std::min(1.0, calibration.probability(cell.score));
        }
        bin.presentShare /= std::max(1.0, total);
        bin.meanProbability /= std::max(1.0, total);
        end = bin.cells.begin;
        bins.push_back(bin);
    }
    return bins;
}

std::vector<int> RankedCells::rowsNear(int position, int count) const
{
    std::vector<int> rows;
    for (int step = 0; step <= 2 * count && std::ssize(rows) < count; ++step) {
        const int at = position + (step % 2 == 0 ? -step / 2 : (step + 1) / 2);
        if (at >= 0 && at < std::ssize(m_cells))
            rows.push_back(m_cells[at].row);
    }
    return rows;
}

std::vector<int> RankedCells::rowsIn(const CellBin& bin, std::optional<bool> present) const
{
    std::vector<int> rows;
    for (const Cell& cell : std::span(m_cells).subspan(bin.cells.begin, bin.cells.size())) {
        if (cell.isPresent == present.value_or(cell.isPresent))
            rows.push_back(cell.row);
    }
    return rows;
}

std::vector<int> RankedCells::worstRows(const Calibration& calibration, int count) const
{
    std::vector<std::pair<double, int>> errors;
    for (const Cell& cell : m_cells) {
        if (!cell.isPresent)
            errors.emplace_back(calibration.probability(cell.score), cell.row);
    }
    // From the labels, because a detection list has no cell for what it missed.
    const ScoreColumn column{m_column, calibration};
    for (const int row : known().present)
        errors.emplace_back(1 - column.probabilityAt(row), row);
    return rowsOfHighest(std::move(errors), count);
}

} // namespace calltune

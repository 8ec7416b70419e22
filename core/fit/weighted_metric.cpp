#include "core/fit/weighted_metric.h"

#include "core/base/lists.h"
#include "core/base/search.h"
#include "core/fit/group_metrics.h"
#include "core/fit/known_cells.h"
#include "core/fit/weighing_simd.h"
#include "core/metrics/evaluation.h"
#include "core/metrics/row_mean.h"

#include <Eigen/Core>

#include <numeric>

namespace calltune {
namespace {

/// Some cells, as a count for each unit that has any.
using UnitCounts = std::vector<simd::UnitCount>;

/// Gathers UnitCounts at a cost that follows the cells, however many units there are.
class UnitCounter
{
public:
    explicit UnitCounter(int unitCount) : m_counts(unitCount) {}

    void add(int unit)
    {
        if (m_counts[unit]++ == 0)
            m_touched.push_back(unit);
    }

    void moveTo(UnitCounts& counts)
    {
        for (const int unit : m_touched)
            counts.push_back({unit, std::exchange(m_counts[unit], 0)});
        m_touched.clear();
    }

    UnitCounts take()
    {
        UnitCounts counts;
        moveTo(counts);
        return counts;
    }

private:
    std::vector<int> m_counts;
    std::vector<int> m_touched;
};

class Weigher
{
public:
    Weigher(const Scored& scored, const Metric& metric, std::span<const int> unitOfRecording,
            const Weightings& weightings)
        : m_scored(scored),
          m_truth(*scored.truth),
          m_metric(metric),
          m_unitOfRecording(unitOfRecording),
          m_weights(weightings.weights.data(), weightings.count, weightings.unitCount)
    {
    }

    std::vector<Tally> tallies(const Task& task, const RowMetric* ready)
    {
        // The other metrics are sums over cells or rows, so each unit's part can be weighed as a whole.
        if (m_metric.makeRowMetric != nullptr || (m_metric.ofConfusion == nullptr && !m_metric.is(Metric::OrderOnly)))
            return weighUnits(tallyGroups(m_scored, m_metric, m_unitOfRecording, unitCount(), task, ready));
        placeRows();
        const auto add = m_metric.ofConfusion != nullptr ? &Weigher::addConfusions : &Weigher::addOrder;
        return sumOverClasses(m_truth, wayCount(), std::bind_front(add, this), task);
    }

private:
    int unitCount() const { return int(m_weights.cols()); }
    int wayCount() const { return int(m_weights.rows()); }

    void placeRows()
    {
        m_unitOfRow = m_truth.byRow(m_unitOfRecording);
        Eigen::VectorXd fullRowsByUnit = Eigen::VectorXd::Zero(unitCount());
        for (const RowRange rows : m_truth.fullRows()) {
            for (int row = rows.begin; row < rows.end; ++row)
                ++fullRowsByUnit[m_unitOfRow[row]];
        }
        m_fullRows = m_weights * fullRowsByUnit;
    }

    std::vector<Tally> weighUnits(std::span<const Tally> byUnit) const
    {
        std::vector<Tally> tallies(wayCount());
        for (int unit = 0; unit < unitCount(); ++unit) {
            for (int way = 0; way < wayCount(); ++way)
                tallies[way] +=
                    {m_weights(way, unit) * byUnit[unit].numerator, m_weights(way, unit) * byUnit[unit].denominator};
        }
        return tallies;
    }

    Eigen::ArrayXd weigh(const UnitCounts& counts) const
    {
        Eigen::VectorXd sum = Eigen::VectorXd::Zero(wayCount());
        for (const auto& [unit, count] : counts)
            sum += double(count) * m_weights.col(unit);
        return sum;
    }

    UnitCounts countRows(std::span<const int> rows) const
    {
        UnitCounter counter(unitCount());
        for (const int row : rows)
            counter.add(m_unitOfRow[row]);
        return counter.take();
    }

    /// The fully labelled rows in which the class is not absent.
    std::vector<int> exceptionsOf(int classIndex) const
    {
        const ClassTruth& known = m_truth.classes()[classIndex];
        std::vector<int> rows = known.unknown;
        std::ranges::copy_if(known.present, std::back_inserter(rows), [&](int row) { return m_truth.isFull(row); });
        return rows;
    }

    Eigen::ArrayXd weighAbsent(int classIndex) const
    {
        return m_fullRows + weigh(countRows(m_truth.classes()[classIndex].absent)) -
               weigh(countRows(exceptionsOf(classIndex)));
    }

    void addConfusions(int classIndex, std::span<Tally> byWay) const
    {
        const ScoreColumn& column = m_scored.columns[classIndex];
        const double cut = column.calibration.cut(m_scored.threshold);
        std::array detections{UnitCounter(unitCount()), UnitCounter(unitCount())};
        forEachKnownCell(m_truth, classIndex, *column.data, [&](int row, double score, bool isPresent) {
            if (score >= cut)
                detections[isPresent].add(m_unitOfRow[row]);
        });
        const Eigen::ArrayXd hits = weigh(detections[1].take());
        const Eigen::ArrayXd falseAlarms = weigh(detections[0].take());
        const Eigen::ArrayXd misses = weigh(countRows(m_truth.classes()[classIndex].present)) - hits;
        const Eigen::ArrayXd rejections = weighAbsent(classIndex) - falseAlarms;
        Eigen::MatrixX2d unheard = Eigen::MatrixX2d::Zero(wayCount(), 2);
        for (const auto [row, weight] : m_truth.classes()[classIndex].sampled) {
            if (column.scoreAt(row) >= cut)
                unheard.col(int(m_truth.presenceAt(row, classIndex) == Presence::Absent)) +=
                    (weight - 1) * m_weights.col(m_unitOfRow[row]);
        }
        for (int way = 0; way < wayCount(); ++way)
            byWay[way] += m_metric.ofConfusion(
                {hits[way], falseAlarms[way], misses[way], rejections[way], unheard(way, 0), unheard(way, 1)});
    }

    /// A class's cells by level, from the lowest. Those of the lowest level are left out: they are the rest.
    struct Ladder {
        enum Kind { Present, AbsentEqual, AbsentAbove, KindCount };

        std::vector<double> scores;
        UnitCounts cells;
        std::vector<std::size_t> ends; ///< In `cells`, of each kind of each level.
    };

    Ladder ladderOf(int classIndex) const
    {
        const ScoreColumn& column = m_scored.columns[classIndex];
        const Scale scale = column.calibration.scale();
        Ladder ladder{{lowestScore(scale), certainScore(scale)}};
        std::vector<double>& scores = ladder.scores;
        column.data->visitRows(m_truth.classes()[classIndex].present,
                               [&](int, double score) { scores.push_back(score); });
        sortDistinct(scores);

        std::vector<double> cellScores;
        std::vector<std::pair<int, bool>> cells; // Unit, and whether present.
        cellScores.reserve(column.data->size());
        cells.reserve(column.data->size());
        forEachKnownCell(m_truth, classIndex, *column.data, [&](int row, double score, bool isPresent) {
            if (score > scores.front()) {
                cellScores.push_back(score);
                cells.emplace_back(m_unitOfRow[row], isPresent);
            }
        });

        // A counting sort by level and kind.
        std::vector<int> groups(cells.size());
        std::vector<std::size_t> starts(scores.size() * Ladder::KindCount + 1);
        visitCountsUpTo(scores, cellScores, [&](std::size_t cell, int count) {
            const auto kind = cells[cell].second                      ? Ladder::Present
                              : scores[count - 1] == cellScores[cell] ? Ladder::AbsentEqual
                                                                      : Ladder::AbsentAbove;
            groups[cell] = (count - 1) * Ladder::KindCount + kind;
            ++starts[groups[cell] + 1];
        });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<int> units(cells.size());
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            units[starts[groups[cell]]++] = cells[cell].first;

        UnitCounter counter(unitCount());
        for (std::size_t group = 0, at = 0; group + 1 < starts.size(); ++group) {
            for (; at < starts[group]; ++at)
                counter.add(units[at]);
            counter.moveTo(ladder.cells);
            ladder.ends.push_back(ladder.cells.size());
        }
        return ladder;
    }

    void addOrder(int classIndex, std::span<Tally> byWay) const
    {
        const Calibration& calibration = m_scored.columns[classIndex].calibration;
        const Ladder ladder = ladderOf(classIndex);
        const Eigen::ArrayXd allPresent = weigh(countRows(m_truth.classes()[classIndex].present));
        const Eigen::ArrayXd allAbsent = weighAbsent(classIndex);

        // A few weightings at a time, so that their weights and their levels stay in the cache.
        std::vector<simd::Abreast> weights(unitCount());
        std::vector<simd::Abreast> sums(ladder.ends.size());
        std::array<std::vector<ScoreLevel>, simd::waysAbreast> levels;
        for (int first = 0; first < wayCount(); first += simd::waysAbreast) {
            const int ways = std::min(simd::waysAbreast, wayCount() - first);
            for (int unit = 0; unit < unitCount(); ++unit)
                std::copy_n(m_weights.col(unit).data() + first, ways, weights[unit].ways);
            simd::weighGroups(ladder.cells.data(), ladder.ends, weights.data(), sums.data());

            for (int way = 0; way < ways; ++way)
                levels[way].resize(ladder.scores.size());
            simd::Abreast above{};
            simd::Abreast found{};
            for (std::size_t rank = 0; rank < ladder.scores.size(); ++rank) {
                const std::size_t level = ladder.scores.size() - 1 - rank;
                const simd::Abreast* const kinds = &sums[level * Ladder::KindCount];
                for (int way = 0; way < ways; ++way) {
                    const ScoreLevel& made = levels[way][rank] = {
                        ladder.scores[level], kinds[Ladder::Present].ways[way], kinds[Ladder::AbsentEqual].ways[way],
                        above.ways[way] + kinds[Ladder::AbsentAbove].ways[way]};
                    above.ways[way] = made.absentAbove + made.absentEqual;
                    found.ways[way] += made.present;
                }
            }
            for (int way = 0; way < ways; ++way) {
                levels[way].back().present = allPresent[first + way] - found.ways[way];
                levels[way].back().absentEqual = allAbsent[first + way] - above.ways[way];
                ClassSample sample(std::move(levels[way]), allPresent[first + way], allAbsent[first + way],
                                   calibration.scale());
                byWay[first + way] += m_metric.tally(sample, {&calibration, 1}, m_scored.threshold).front();
                levels[way] = std::move(sample).takeLevels();
            }
        }
    }

    const Scored& m_scored;
    const Truth& m_truth;
    const Metric& m_metric;
    std::span<const int> m_unitOfRecording;
    Eigen::Map<const Eigen::MatrixXd> m_weights; ///< Ways by units.
    std::vector<int> m_unitOfRow;
    Eigen::ArrayXd m_fullRows; ///< By way.
};

std::vector<double> weightedRowMeans(const Scored& scored, const RowMean& mean, std::span<const int> unitOfRecording,
                                     const Weightings& weightings)
{
    const Eigen::Map<const Eigen::MatrixXd> weights(weightings.weights.data(), weightings.count, weightings.unitCount);
    const auto [parts, rows] = sumByGroup(scored, mean, unitOfRecording, weightings.unitCount);
    const auto weighed = [&](const std::vector<double>& byUnit) -> Eigen::VectorXd {
        return weights * Eigen::Map<const Eigen::VectorXd>(byUnit.data(), weightings.unitCount);
    };
    const Eigen::VectorXd counts = weighed(rows);
    std::vector<double> values(weightings.count);
    for (const std::vector<double>& part : parts) {
        const Eigen::VectorXd sums = weighed(part);
        for (int way = 0; way < weightings.count; ++way)
            values[way] += mean.finish(sums[way] / counts[way]) / double(parts.size());
    }
    return values;
}

} // namespace

std::vector<double> weightedValues(const Scored& scored, const Metric& metric, std::span<const int> unitOfRecording,
                                   const Weightings& weightings, const Task& task, const RowMetric* ready)
{
    task.check();
    if (metric.rowMean != nullptr)
        return weightedRowMeans(scored, *metric.rowMean, unitOfRecording, weightings);
    std::vector<double> values(weightings.count);
    std::ranges::transform(weightedTallies(scored, metric, unitOfRecording, weightings, task, ready), values.begin(),
                           &Tally::value);
    return values;
}

std::vector<Tally> weightedTallies(const Scored& scored, const Metric& metric, std::span<const int> unitOfRecording,
                                   const Weightings& weightings, const Task& task, const RowMetric* ready)
{
    return Weigher(scored, metric, unitOfRecording, weightings).tallies(task, ready);
}

Scored scoredOf(const ScoreTable& table, std::shared_ptr<const Truth> truth, double threshold)
{
    return Evaluation(table, std::move(truth), threshold, {}).scored();
}

} // namespace calltune

#include "core/fit/weighted_metric.h"

#include "core/base/search.h"
#include "core/fit/group_metrics.h"
#include "core/fit/known_cells.h"
#include "core/metrics/evaluation.h"

#include <Eigen/Core>

namespace calltune {
namespace {

/// Some cells, as a count for each unit that has any.
using UnitCounts = std::vector<std::pair<int, double>>;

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

    UnitCounts take()
    {
        UnitCounts counts;
        counts.reserve(m_touched.size());
        for (const int unit : m_touched)
            counts.emplace_back(unit, std::exchange(m_counts[unit], 0));
        m_touched.clear();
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

    std::vector<Tally> tallies(const Task& task)
    {
        // The other metrics are sums over cells or rows, so each unit's part can be weighed as a whole.
        if (m_metric.makeRowMetric != nullptr || (m_metric.ofConfusion == nullptr && !m_metric.is(Metric::OrderOnly)))
            return weighUnits(tallyGroups(m_scored, m_metric, m_unitOfRecording, unitCount(), task));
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
            sum += count * m_weights.col(unit);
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
        for (int way = 0; way < wayCount(); ++way)
            byWay[way] += m_metric.ofConfusion({hits[way], falseAlarms[way], misses[way], rejections[way]});
    }

    /// A class's cells by level, from the lowest. Those of the lowest level are left out: they are the rest.
    struct Ladder {
        enum Kind { Present, AbsentEqual, AbsentAbove, KindCount };

        std::vector<double> scores;
        std::vector<std::array<UnitCounts, KindCount>> cells;
    };

    Ladder ladderOf(int classIndex) const
    {
        const ScoreColumn& column = m_scored.columns[classIndex];
        const Scale scale = column.calibration.scale();
        Ladder ladder{{lowestScore(scale), certainScore(scale)}};
        std::vector<double>& scores = ladder.scores;
        column.data->visitRows(m_truth.classes()[classIndex].present,
                               [&](int, double score) { scores.push_back(score); });
        std::ranges::sort(scores);
        scores.erase(std::ranges::unique(scores).begin(), scores.end());

        std::vector<std::array<std::vector<int>, Ladder::KindCount>> units(scores.size());
        forEachKnownCell(m_truth, classIndex, *column.data, [&](int row, double score, bool isPresent) {
            const int level = countUpTo(scores, score) - 1;
            const auto kind = isPresent                ? Ladder::Present
                              : scores[level] == score ? Ladder::AbsentEqual
                                                       : Ladder::AbsentAbove;
            if (score > scores.front())
                units[level][kind].push_back(m_unitOfRow[row]);
        });
        ladder.cells.resize(scores.size());
        UnitCounter counter(unitCount());
        for (std::size_t level = 0; level < scores.size(); ++level) {
            for (int kind = 0; kind < Ladder::KindCount; ++kind) {
                for (const int unit : units[level][kind])
                    counter.add(unit);
                ladder.cells[level][kind] = counter.take();
            }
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
        constexpr int batch = 16;
        using Batch = Eigen::Array<double, batch, 1>;
        Eigen::Array<double, batch, Eigen::Dynamic> weights(batch, unitCount());
        const auto weighBatch = [&](const UnitCounts& counts) {
            Batch sum = Batch::Zero();
            for (const auto& [unit, count] : counts)
                sum += count * weights.col(unit);
            return sum;
        };
        for (int first = 0; first < wayCount(); first += batch) {
            const int ways = std::min(batch, wayCount() - first);
            weights.topRows(ways) = m_weights.middleRows(first, ways);
            weights.bottomRows(batch - ways) = 0;
            std::vector<std::vector<ScoreLevel>> levels(ways);
            for (std::vector<ScoreLevel>& each : levels)
                each.reserve(ladder.scores.size());
            Batch above = Batch::Zero();
            Batch found = Batch::Zero();
            for (auto level = std::ssize(ladder.scores) - 1; level >= 0; --level) {
                const Batch present = weighBatch(ladder.cells[level][Ladder::Present]);
                const Batch equal = weighBatch(ladder.cells[level][Ladder::AbsentEqual]);
                above += weighBatch(ladder.cells[level][Ladder::AbsentAbove]);
                for (int way = 0; way < ways; ++way)
                    levels[way].push_back({ladder.scores[level], present[way], equal[way], above[way]});
                above += equal;
                found += present;
            }
            for (int way = 0; way < ways; ++way) {
                levels[way].back().present = allPresent[first + way] - found[way];
                levels[way].back().absentEqual = allAbsent[first + way] - above[way];
                const ClassSample sample(std::move(levels[way]), allPresent[first + way], allAbsent[first + way],
                                         calibration.scale());
                byWay[first + way] += m_metric.tally(sample, {&calibration, 1}, m_scored.threshold).front();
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

} // namespace

std::vector<double> weightedValues(const Scored& scored, const Metric& metric, std::span<const int> unitOfRecording,
                                   const Weightings& weightings, const Task& task)
{
    task.check();
    Weigher weigher(scored, metric, unitOfRecording, weightings);
    std::vector<double> values(weightings.count);
    std::ranges::transform(weigher.tallies(task), values.begin(), &Tally::value);
    return values;
}

Scored scoredOf(const ScoreTable& table, std::shared_ptr<const Truth> truth, double threshold)
{
    return Evaluation(table, std::move(truth), threshold, {}).scored();
}

} // namespace calltune

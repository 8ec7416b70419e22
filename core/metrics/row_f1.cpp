#include "core/metrics/metric.h"

#include <numeric>

namespace calltune {
namespace {

class RowF1 final : public RowMetric
{
public:
    explicit RowF1(const Scored& scored) : m_rows(scored.truth->rowCount()), m_hitsBySize(2 * scored.columns.size() + 1)
    {
        for (int index = 0; index < std::ssize(scored.columns); ++index) {
            for (const int row : scored.truth->classes()[index].present)
                ++m_rows[row].size;
            forEachPredicted(scored, index, scored.columns[index],
                             [&](int row, int isHit) { m_rows[row] = m_rows[row].with(1, isHit); });
        }
        for (const Counts row : m_rows)
            enter(row, 1);
    }

    std::unique_ptr<RowMetric> clone() const override { return std::make_unique<RowF1>(*this); }

    double value() const override
    {
        auto sum = double(m_emptyRows);
        for (std::size_t size = 1; size < m_hitsBySize.size(); ++size)
            sum += 2 * double(m_hitsBySize[size]) / double(size);
        return Tally{sum, double(m_rows.size())}.value();
    }

    Tally rowTally(RowRange rows) const override
    {
        Tally tally;
        for (int row = rows.begin; row < rows.end; ++row)
            tally += {m_rows[row].f1(), 1};
        return tally;
    }

    void replace(const Scored& scored, int classIndex, const ScoreColumn& before) override
    {
        for (const int sign : {-1, 1}) {
            forEachPredicted(scored, classIndex, sign < 0 ? before : scored.columns[classIndex],
                             [&](int row, int isHit) {
                                 enter(m_rows[row], -1);
                                 m_rows[row] = m_rows[row].with(sign, isHit);
                                 enter(m_rows[row], 1);
                             });
        }
    }

    std::vector<double> curve(const Scored& scored, int classIndex,
                              std::span<const Calibration> calibrations) const override
    {
        const ScoreColumn& column = scored.columns[classIndex];
        const std::vector<double> cuts = cutsOf(calibrations, scored.threshold);
        const double cutNow = column.calibration.cut(scored.threshold);
        std::vector<double> steps(cuts.size() + 1);
        forEachFrom(scored, classIndex, *column.data, std::min(cuts.back(), cutNow),
                    [&](int row, int isHit, double score) {
                        const bool isPredicted = score >= cutNow;
                        const Counts without = isPredicted ? m_rows[row].with(-1, isHit) : m_rows[row];
                        const double change = without.with(1, isHit).f1() - without.f1();
                        steps[0] -= isPredicted ? change : 0;
                        steps[firstCutReached(cuts, score)] += change;
                    });
        steps.pop_back();
        std::partial_sum(steps.begin(), steps.end(), steps.begin());
        const double now = value();
        for (double& step : steps)
            step = now + step / double(m_rows.size());
        return steps;
    }

private:
    struct Counts {
        quint16 size = 0; ///< Predicted plus present classes. Twice `maxClasses` fits.
        quint16 hits = 0;

        Counts with(int sign, int isHit) const { return {quint16(size + sign), quint16(hits + sign * isHit)}; }
        double f1() const { return size == 0 ? 1 : 2.0 * hits / size; }
    };

    template <typename Visit>
    static void forEachFrom(const Scored& scored, int classIndex, const Column& column, double cut, const Visit& visit)
    {
        const std::vector<int>& present = scored.truth->classes()[classIndex].present;
        auto next = present.begin();
        for (int position = 0; position < column.size(); ++position) {
            if (column.values[position] < cut)
                continue;
            const int row = column.rowAt(position);
            while (next != present.end() && *next < row)
                ++next;
            visit(row, int(next != present.end() && *next == row), column.values[position]);
        }
    }

    template <typename Visit>
    static void forEachPredicted(const Scored& scored, int classIndex, const ScoreColumn& column, const Visit& visit)
    {
        forEachFrom(scored, classIndex, *column.data, column.calibration.cut(scored.threshold),
                    [&](int row, int isHit, double) { visit(row, isHit); });
    }

    /// The sum is kept in whole numbers, so that no number of steps lets it drift.
    void enter(Counts row, int sign)
    {
        m_hitsBySize[row.size] += sign * row.hits;
        m_emptyRows += row.size == 0 ? sign : 0;
    }

    std::vector<Counts> m_rows;
    std::vector<qint64> m_hitsBySize;
    qint64 m_emptyRows = 0;
};

} // namespace

const Metric rowF1Metric{
    "row-f1",
    "Row F1",
    "The mean over rows of the F1 between the predicted and the present species; 1 where both are none.",
    {Metric::UsesThreshold, Metric::UnknownIsAbsent},
    nullptr,
    [](const Scored& scored) -> std::unique_ptr<RowMetric> { return std::make_unique<RowF1>(scored); }};

} // namespace calltune

#include "core/metrics/row_mean.h"

#include <numeric>

namespace calltune {
namespace {

class LiveRowMean : public RowMetric
{
public:
    LiveRowMean(const RowMean& mean, const Scored& scored)
        : m_mean(mean), m_figures(std::make_shared<const RowMean::Figures>(mean.figures(scored)))
    {
    }

    std::unique_ptr<RowMetric> clone() const override { return std::make_unique<LiveRowMean>(*this); }
    double value() const override { return rowTally(allRows()).value(); }

    std::vector<Tally> classTallies() const override
    {
        std::vector<Tally> tallies(m_mean.isByClass ? m_figures->size() : 0);
        for (std::size_t part = 0; part < tallies.size(); ++part)
            tallies[part] = {valueOf((*m_figures)[part], allRows()), 1};
        return tallies;
    }

    /// Such tallies add up to the whole only where `finish` changes nothing; `sumByGroup` serves for all.
    Tally rowTally(RowRange rows) const override
    {
        double sum = 0;
        for (const std::vector<double>& part : *m_figures)
            sum += valueOf(part, rows);
        return {sum / double(m_figures->size()) * rows.size(), double(rows.size())};
    }

    void replace(const Scored& scored, int /*classIndex*/, const ScoreColumn& /*before*/) override
    {
        m_figures = LiveRowMean(m_mean, calibrated(scored)).m_figures;
    }

    std::vector<double> curve(const Scored& scored, int classIndex,
                              std::span<const Calibration> calibrations) const override
    {
        std::vector<double> values;
        Scored trial = scored;
        for (const Calibration& calibration : calibrations) {
            trial.columns[classIndex].calibration = calibration;
            values.push_back(LiveRowMean(m_mean, calibrated(trial)).value());
        }
        return values;
    }

private:
    static Scored calibrated(Scored scored)
    {
        for (ScoreColumn& column : scored.columns)
            column = {column.calibrated(), Calibration(column.calibration.scale())};
        return scored;
    }

    RowRange allRows() const { return {0, int(m_figures->front().size())}; }

    double valueOf(const std::vector<double>& part, RowRange rows) const
    {
        return m_mean.finish(std::accumulate(part.begin() + rows.begin, part.begin() + rows.end, 0.0) / rows.size());
    }

    const RowMean& m_mean;
    std::shared_ptr<const RowMean::Figures> m_figures;
};

} // namespace

std::vector<double> RowMean::byRow(const Scored& scored) const
{
    const Figures parts = figures(scored);
    std::vector<double> values(scored.truth->rowCount());
    for (const std::vector<double>& part : parts) {
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] += finish(part[row]) / double(parts.size());
    }
    return values;
}

std::unique_ptr<RowMetric> makeRowMean(const RowMean& mean, const Scored& scored)
{
    return std::make_unique<LiveRowMean>(mean, scored);
}

GroupSums sumByGroup(const Scored& scored, const RowMean& mean, std::span<const int> groupOfRecording, int groupCount)
{
    const std::vector<int> groupOfRow = scored.truth->byRow(groupOfRecording);
    GroupSums sums{{}, std::vector<double>(groupCount)};
    for (const int group : groupOfRow)
        ++sums.rows[group];
    for (const std::vector<double>& part : mean.figures(scored)) {
        std::vector<double>& byGroup = sums.parts.emplace_back(groupCount);
        for (std::size_t row = 0; row < part.size(); ++row)
            byGroup[groupOfRow[row]] += part[row];
    }
    return sums;
}

} // namespace calltune

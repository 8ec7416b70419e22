#include "core/charts/percentiles.h"

namespace calltune {
namespace {

Percentiles percentilesOf(std::vector<double> values)
{
    Percentiles found;
    auto from = values.begin();
    for (std::size_t index = 0; index < found.size(); ++index) {
        const auto nth = values.begin() + (percentileRanks[index] * std::ssize(values) + 99) / 100 - 1;
        std::nth_element(std::exchange(from, nth), nth, values.end());
        found[index] = *nth;
    }
    return found;
}

} // namespace

std::optional<Percentiles> PercentileCache::logitsOf(const ScoreColumn& column)
{
    if (column.data->values.empty())
        return {};
    m_used.insert(m_earlier.extract(column.data));
    if (!m_used.contains(column.data))
        m_used[column.data] = percentilesOf(column.data->values);
    Percentiles logits = m_used[column.data];
    for (double& value : logits)
        value = column.calibration.logit(value);
    return logits;
}

} // namespace calltune

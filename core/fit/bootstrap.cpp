#include "core/fit/bootstrap.h"

#include "core/fit/shuffle.h"

namespace calltune {
namespace {

constexpr int resampleCount = 1000;
/// More groups than this are dealt at random into this many units, which vary as much and cost less.
constexpr int mostUnits = 500;

Interval middle95(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty())
        return {};
    std::ranges::sort(values);
    const std::size_t tail = values.size() / 40;
    return {values[tail], values[values.size() - 1 - tail]};
}

} // namespace

Bootstrap::Bootstrap(const QMap<QString, QString>& groups, quint64 seed)
{
    QStringList names = groups.values();
    names.removeDuplicates();
    m_groupCount = int(names.size());
    const int unitCount = std::min(m_groupCount, mostUnits);
    std::mt19937_64 random(seed);
    const std::vector<int> order = shuffledIndices(m_groupCount, random);
    QHash<QString, int> unitOfGroup;
    for (int index = 0; index < m_groupCount; ++index)
        unitOfGroup.insert(names[index], order[index] % unitCount);
    for (auto entry = groups.begin(); entry != groups.end(); ++entry)
        m_unitOfRecording.insert(entry.key(), unitOfGroup[*entry]);

    // One group has nothing to vary.
    m_weightings = Weightings(unitCount, unitCount > 1 ? 1 + resampleCount : 1);
    for (int way = 0; way < m_weightings.count; ++way) {
        for (int draw = 0; draw < unitCount; ++draw)
            ++m_weightings.at(way == 0 ? draw : int(random() % unitCount), way);
    }
}

std::vector<int> Bootstrap::unitsOf(const Rows& rows) const
{
    std::vector<int> units;
    for (const QString& name : rows.recordings())
        units.push_back(m_unitOfRecording.value(name, -1));
    return units;
}

std::vector<double> Bootstrap::values(const Scored& scored, const Rows& rows, const Metric& metric, const Task& task,
                                      const RowMetric* ready) const
{
    return weightedValues(scored, metric, unitsOf(rows), m_weightings, task, ready);
}

std::vector<double> Bootstrap::valuesByFold(const std::function<Scored(int)>& scoredOfFold,
                                            std::span<const int> foldOfRecording, const Rows& rows,
                                            const Metric& metric, const Task& task) const
{
    // The other folds go into one more unit, which weighs nothing.
    Weightings weightings(m_weightings.unitCount + 1, m_weightings.count);
    std::ranges::copy(m_weightings.weights, weightings.weights.begin());
    std::vector<Tally> sums(weightings.count);
    for (int fold = 0, last = std::ranges::max(foldOfRecording); fold <= last; ++fold) {
        std::vector<int> units = unitsOf(rows);
        for (std::size_t recording = 0; recording < units.size(); ++recording)
            units[recording] = foldOfRecording[recording] == fold ? units[recording] : m_weightings.unitCount;
        const std::vector<Tally> tallies = weightedTallies(scoredOfFold(fold), metric, units, weightings, task);
        for (int way = 0; way < weightings.count; ++way)
            sums[way] += tallies[way];
    }
    std::vector<double> values(sums.size());
    std::ranges::transform(sums, values.begin(), &Tally::value);
    return values;
}

Difference Bootstrap::difference(std::span<const double> before, std::span<const double> after,
                                 const Metric& metric) const
{
    // Sums in another order differ in their last bits, which must not pass for a sure gain.
    const auto gainAt = [&](std::size_t way) {
        const double gain = metric.gain(before[way], after[way]);
        return std::abs(gain) < 1e-12 ? 0 : gain;
    };
    std::vector<double> gains;
    for (std::size_t way = 1; way < after.size(); ++way)
        gains.push_back(gainAt(way));
    return {before[0], after[0], gainAt(0), middle95({after.begin() + 1, after.end()}), middle95(gains), m_groupCount};
}

QMap<QString, QString> scoredRecordings(const Rows& rows, const Truth& truth)
{
    QMap<QString, QString> groups;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        if (truth.rowsOf(recording).size() > 0)
            groups.insert(rows.recordings()[recording], rows.recordings()[recording]);
    }
    return groups;
}

} // namespace calltune

#include "core/metrics/rivals.h"

#include <numeric>

namespace calltune {

void Rivals::gather(const Scored& scored, int classIndex, std::span<const int> rows)
{
    // Nearly all scores of a detection list are missing, so there the rows are measured first.
    m_stride = std::ssize(scored.columns);
    if (scored.columns[classIndex].data->sparse) {
        m_counts.fill(0);
        for (const ScoreColumn& column : scored.columns)
            column.data->visitRows(rows, [&](int at, double) { ++m_counts[at]; });
        m_stride = std::ranges::max(m_counts);
    }
    m_keys.resize(rows.size() * m_stride);
    m_counts.fill(0);
    // Each score is a miss of the cache. Fetched in a loop of their own, many are under way at once.
    std::array<double, mostRows> scores{};
    for (int other = 0; other < std::ssize(scored.columns); ++other) {
        const Column& column = *scored.columns[other].data;
        const auto add = [this, calibration = scored.columns[other].calibration](int at, double score) {
            m_keys[at * m_stride + m_counts[at]++] = calibration.key(score);
        };
        if (other == classIndex)
            continue;
        if (column.sparse) {
            column.visitRows(rows, add);
            continue;
        }
        column.visitRows(rows, [&](int at, double score) { scores[at] = score; });
        for (int at = 0; at < std::ssize(rows); ++at)
            add(at, scores[at]);
    }
}

FactorLadder::FactorLadder(std::span<const Calibration> calibrations)
    : m_calibrations(calibrations),
      m_adds(calibrations.front().scale() == Scale::Logit),
      m_lastBucket(32 * double(calibrations.size()) + 3),
      m_points(std::size_t(m_lastBucket) + 1)
{
    const auto rungOf = [&](const Calibration& calibration) { return calibration.keyOfBase(m_adds ? 0 : 1); };
    const double height = heightOf(rungOf(calibrations.back())) - heightOf(rungOf(calibrations.front()));
    m_bucketsAHeight = height > 0 ? (m_lastBucket - 3) / height : 0;
    m_lowestHeight = heightOf(rungOf(calibrations.front()));
    for (const Calibration& calibration : calibrations)
        ++m_points[bucketOf(rungOf(calibration))];
    std::partial_sum(m_points.begin(), m_points.end(), m_points.begin());
    for (const Calibration& calibration : calibrations) {
        const double rung = rungOf(calibration);
        const double slack = 1e-9 * (m_adds ? 1 : rung);
        std::fill(m_points.begin() + bucketOf(rung - slack), m_points.begin() + bucketOf(rung + slack) + 1, -1);
    }
}

CurveRanks::CurveRanks(const Scored& scored, int classIndex, std::span<const Calibration> calibrations)
    : m_classIndex(classIndex), m_calibrations(calibrations.begin(), calibrations.end())
{
    const ScoreColumn& column = scored.columns[classIndex];
    const std::span<const int> rows = scored.truth->classes()[classIndex].present;

    m_bases.resize(rows.size());
    m_ranks.resize(rows.size() * calibrations.size());

    std::vector<double> keys(calibrations.size());
    std::vector<int> passed(keys.size() + 1);
    Rivals rivals;
    for (std::size_t first = 0; first < rows.size(); first += Rivals::mostRows) {
        const std::span piece = rows.subspan(first, std::min<std::size_t>(Rivals::mostRows, rows.size() - first));
        rivals.gather(scored, classIndex, piece);
        column.data->visitRows(piece, [&](int at, double score) {
            const double base = m_bases[first + at] = column.calibration.base(score);
            std::ranges::transform(calibrations, keys.begin(),
                                   [base](const Calibration& each) { return each.keyOfBase(base); });
            std::ranges::fill(passed, 0);
            countBetween(keys, rivals.inRow(at), passed);
            auto rank = int(rivals.inRow(at).size()) + 1;
            for (std::size_t point = 0; point < keys.size(); ++point)
                m_ranks[(first + at) * keys.size() + point] = quint16(rank -= passed[point]);
        });
    }
}

void CurveRanks::remember(const Scored& scored)
{
    if (!scored.columns[m_classIndex].data->sparse)
        m_columns = scored.columns;
}

bool CurveRanks::catchUp(const Scored& scored, std::span<const Calibration> calibrations)
{
    if (m_columns.empty() || m_columns[m_classIndex].data != scored.columns[m_classIndex].data ||
        !std::ranges::equal(calibrations, m_calibrations))
        return false;
    std::vector<int> changed;
    for (int index = 0; index < std::ssize(m_columns); ++index) {
        const auto& [data, calibration] = scored.columns[index];
        if (index != m_classIndex && (data != m_columns[index].data || calibration != m_columns[index].calibration))
            changed.push_back(index);
    }
    // Following a column costs about as much as twelve do in a fresh count.
    if (changed.size() > 1 + m_columns.size() / 12)
        return false;
    for (const int index : changed) {
        addRival(scored, m_columns[index], -1);
        addRival(scored, m_columns[index] = scored.columns[index], 1);
    }
    return true;
}

void CurveRanks::addRival(const Scored& scored, const ScoreColumn& rival, int sign)
{
    const auto points = int(m_calibrations.size());
    rival.data->visitRows(scored.truth->classes()[m_classIndex].present, [&](int at, double score) {
        const double key = rival.calibration.key(score);
        const int passing =
            firstReached(points, [&](int point) { return m_calibrations[point].keyOfBase(m_bases[at]) > key; });
        for (quint16& rank : std::span(m_ranks).subspan(std::size_t(at) * points, passing))
            rank = quint16(rank + sign);
    });
}

qsizetype CurveRanks::bytes() const
{
    return qsizetype(std::span(m_ranks).size_bytes() + std::span(m_bases).size_bytes() +
                     std::span(m_columns).size_bytes());
}

CurveMemory::CurveMemory(const Scored& scored)
{
    qsizetype cells = 0;
    for (const ScoreColumn& column : scored.columns)
        cells += column.data->size();
    m_ranks.setMaxCost(std::max<qsizetype>(64'000'000, cells));
}

std::unique_ptr<CurveRanks> CurveMemory::take(const Scored& scored, int classIndex,
                                              std::span<const Calibration> calibrations)
{
    std::unique_lock lock(m_mutex);
    std::unique_ptr<CurveRanks> ranks(m_ranks.take(classIndex));
    lock.unlock();
    if (!ranks || !ranks->catchUp(scored, calibrations)) {
        ranks = std::make_unique<CurveRanks>(scored, classIndex, calibrations);
        ranks->remember(scored);
    }
    return ranks;
}

void CurveMemory::handBack(int classIndex, std::unique_ptr<CurveRanks> ranks)
{
    const qsizetype bytes = ranks->bytes();
    const std::scoped_lock lock(m_mutex);
    m_ranks.insert(classIndex, ranks.release(), bytes);
}

} // namespace calltune

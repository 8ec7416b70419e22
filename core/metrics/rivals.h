#pragma once

#include "core/base/search.h"
#include "core/metrics/metric.h"

#include <QCache>

#include <array>
#include <bit>
#include <mutex>

// For metrics that rank the classes of a row: how one class stands against the others in the rows where it is present.

namespace calltune {

/// For some rows in which one class is present, the keys of the other classes.
class Rivals
{
public:
    static constexpr int mostRows = 128;

    /// Reuses its memory.
    void gather(const Scored& scored, int classIndex, std::span<const int> rows);
    std::span<const double> inRow(int at) const { return std::span(m_keys).subspan(at * m_stride, m_counts[at]); }

private:
    std::vector<double> m_keys;
    std::array<int, mostRows> m_counts{};
    std::ptrdiff_t m_stride = 0;
};

/// The calibrations of a curve, which differ only in their ascending factors, for finding where on it one key passes
/// another. They must outlive it.
class FactorLadder
{
public:
    explicit FactorLadder(std::span<const Calibration> calibrations);

    /// The first point at which the key of `base` is at least `key`, or the number of points.
    int firstReaching(double base, double key) const
    {
        // Solving for the factor and looking it up is right, but for rounding beside a point and for the extremes.
        const int known = m_points[bucketOf(m_adds ? key - base : key / base)];
        if (known >= 0 && isOrdinary(base) && isOrdinary(key))
            return known;
        return firstReached(int(m_calibrations.size()),
                            [&](int point) { return m_calibrations[point].keyOfBase(base) >= key; });
    }

private:
    bool isOrdinary(double key) const { return m_adds ? std::abs(key) < 1e4 : key > 1e-100 && key < 1e100; }

    /// Rises with the factor's logarithm, and about evenly: the bits of a double nearly are one.
    double heightOf(double rung) const { return m_adds ? rung : double(std::bit_cast<std::int64_t>(rung)); }

    int bucketOf(double rung) const
    {
        const double bucket = (heightOf(rung) - m_lowestHeight) * m_bucketsAHeight + 1.5;
        return int(std::min(std::max(0.0, bucket), m_lastBucket));
    }

    std::span<const Calibration> m_calibrations;
    bool m_adds;
    double m_lowestHeight = 0;
    double m_bucketsAHeight = 0;
    double m_lastBucket;
    /// How many points lie in lower buckets; -1 for a bucket that holds one, or nearly.
    std::vector<int> m_points;
};

/// A class's rank in each row where it is present, at each point of its curve: 1 and the rivals that reach it.
class CurveRanks
{
public:
    CurveRanks(const Scored& scored, int classIndex, std::span<const Calibration> calibrations);

    /// Of the class's `at`-th present row, if it has a score there.
    std::span<const quint16> inRow(std::size_t at) const
    {
        return std::span(m_ranks).subspan(at * m_calibrations.size(), m_calibrations.size());
    }

    /// Notes the columns that the ranks were made from, which `catchUp` needs.
    void remember(const Scored& scored);
    /// Follows the columns that have changed since. Returns false, and changes nothing, where starting afresh is needed
    /// or is quicker.
    bool catchUp(const Scored& scored, std::span<const Calibration> calibrations);
    qsizetype bytes() const;

private:
    void addRival(const Scored& scored, const ScoreColumn& rival, int sign);

    int m_classIndex;
    std::vector<Calibration> m_calibrations;
    std::vector<ScoreColumn> m_columns; ///< What the ranks are of. Empty for a detection list, whose rivals are few.
    std::vector<double> m_bases;        ///< The class's own, by present row.
    std::vector<quint16> m_ranks;
};

/// The ranks behind the curves that were last asked for, so that after one slider moves the others' curves cost one
/// column and not all. It holds at most 64 MB, or an eighth of what a larger table takes. Any thread may use it, for
/// tables with one truth.
class CurveMemory
{
public:
    explicit CurveMemory(const Scored& scored);

    /// Current ranks, which nobody else has until they are handed back.
    std::unique_ptr<CurveRanks> take(const Scored& scored, int classIndex, std::span<const Calibration> calibrations);
    void handBack(int classIndex, std::unique_ptr<CurveRanks> ranks);

private:
    std::mutex m_mutex;
    QCache<int, CurveRanks> m_ranks;
};

} // namespace calltune

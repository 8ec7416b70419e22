#include "core/base/parallel.h"
#include "core/base/search.h"
#include "core/metrics/metric.h"
#include "core/table/scores_simd.h"

#include <Eigen/Core>

#include <array>
#include <numeric>

namespace calltune {
namespace {

/// The present (row, class) pairs, ordered by row.
struct PresentPairs {
    std::vector<int> rows;
    std::vector<std::vector<int>> ofClass; ///< In step with ClassTruth::present.

    explicit PresentPairs(const Truth& truth) : ofClass(truth.classes().size())
    {
        std::vector<std::pair<int, int>> pairs;
        for (std::size_t index = 0; index < truth.classes().size(); ++index) {
            for (const int row : truth.classes()[index].present)
                pairs.emplace_back(row, int(index));
        }
        std::ranges::sort(pairs);
        for (const auto& [row, classIndex] : pairs) {
            ofClass[classIndex].push_back(count());
            rows.push_back(row);
        }
    }

    int count() const { return int(rows.size()); }

    /// The pairs in the same row as this one.
    RowRange beside(int pair) const
    {
        RowRange range{pair, pair};
        while (range.begin > 0 && rows[range.begin - 1] == rows[pair])
            --range.begin;
        while (range.end < count() && rows[range.end] == rows[pair])
            ++range.end;
        return range;
    }
};

/// Calls `work` on all cores with pieces of the range below `count` that are small enough to stay in the cache.
template <typename Work>
void forPieces(int count, int pieceSize, const Work& work)
{
    parallelFor((count + pieceSize - 1) / pieceSize, [&](qint64 piece) {
        const int first = int(piece) * pieceSize;
        work(first, std::min(pieceSize, count - first));
    });
}

/// For some rows in which one class is present, the keys of the other classes.
class Rivals
{
public:
    static constexpr int mostRows = 128;

    /// Reuses its memory.
    void gather(const Scored& scored, int classIndex, std::span<const int> rows)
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
        for (int other = 0; other < std::ssize(scored.columns); ++other) {
            if (other == classIndex)
                continue;
            scored.columns[other].data->visitRows(
                rows, [this, calibration = scored.columns[other].calibration](int at, double score) {
                    m_keys[at * m_stride + m_counts[at]++] = calibration.key(score);
                });
        }
    }

    std::span<const double> inRow(int at) const { return std::span(m_keys).subspan(at * m_stride, m_counts[at]); }

private:
    std::vector<double> m_keys;
    std::array<int, mostRows> m_counts{};
    std::ptrdiff_t m_stride = 0;
};

/// The rivals in all rows of the class that is being dragged, gathered once.
struct DragRivals {
    int classIndex;
    std::vector<Rivals> pieces;

    DragRivals(const Scored& scored, int index) : classIndex(index)
    {
        const std::span<const int> rows = scored.truth->classes()[index].present;
        pieces.resize(rows.size() / Rivals::mostRows + 1);
        forPieces(int(rows.size()), Rivals::mostRows, [&](int first, int count) {
            pieces[first / Rivals::mostRows].gather(scored, index, rows.subspan(first, count));
        });
    }

    std::span<const double> inRow(std::size_t at) const
    {
        return pieces[at / Rivals::mostRows].inRow(int(at % Rivals::mostRows));
    }
};

/// The calibrations of a curve, for finding where on it one key passes another.
class FactorLadder
{
public:
    explicit FactorLadder(std::span<const Calibration> calibrations)
        : m_calibrations(calibrations), m_adds(calibrations.front().scale() == Scale::Logit)
    {
        for (const Calibration& calibration : calibrations)
            m_rungs.push_back(calibration.keyOfBase(m_adds ? 0 : 1));
    }

    /// The first point at which the key of `base` is at least `key`, or the number of points.
    int firstReaching(double base, double key) const
    {
        const auto reaches = [&](int point) { return m_calibrations[point].keyOfBase(base) >= key; };
        // Solving for the factor is quick, and right but for rounding and the extremes.
        int point = countUpTo(m_rungs, m_adds ? key - base : key / base);
        while (point > 0 && reaches(point - 1))
            --point;
        while (point < std::ssize(m_rungs) && !reaches(point))
            ++point;
        return point;
    }

private:
    std::span<const Calibration> m_calibrations;
    bool m_adds;
    std::vector<double> m_rungs;
};

/// Keeps each present pair's rank (the classes that score at least as high) and hits (the present ones among them).
/// A change of one column then costs one comparison a pair, and a count for the class's own pairs.
class Lwlrap final : public RowMetric
{
public:
    explicit Lwlrap(const Scored& scored)
        : m_pairs(std::make_shared<PresentPairs>(*scored.truth)),
          m_classCount(scored.truth->countedClassCount()),
          m_lowest(scored.columns.empty() ? 0 : lowestScore(scored.columns.front().calibration.scale())),
          m_keys(m_pairs->count()),
          m_ranks(m_pairs->count()),
          m_hits(m_pairs->count())
    {
        for (int index = 0; index < std::ssize(scored.columns); ++index)
            readKeys(scored, index);
        forPieces(m_pairs->count(), 4096, [&](int first, int count) {
            for (const ScoreColumn& column : scored.columns)
                addToRanks(column, 1, first, count);
            for (int pair = first; pair < first + count; ++pair)
                countHits(pair);
        });
    }

    std::unique_ptr<RowMetric> clone() const override { return std::make_unique<Lwlrap>(*this); }

    double value() const override { return tallyOf(0, m_pairs->count()).value(); }

    std::vector<Tally> classTallies() const override
    {
        std::vector<Tally> tallies(m_pairs->ofClass.size());
        for (std::size_t index = 0; index < tallies.size(); ++index) {
            for (const int pair : m_pairs->ofClass[index])
                tallies[index] += {precisionOf(pair), 1};
        }
        return tallies;
    }

    Tally rowTally(RowRange rows) const override
    {
        const auto pairAt = [&](int row) {
            return int(std::ranges::lower_bound(m_pairs->rows, row) - m_pairs->rows.begin());
        };
        return tallyOf(pairAt(rows.begin), pairAt(rows.end));
    }

    void replace(const Scored& scored, int classIndex, const ScoreColumn& before) override
    {
        addToRanks(before, -1, 0, m_pairs->count());
        addToRanks(scored.columns[classIndex], 1, 0, m_pairs->count());

        if (!m_rivals || m_rivals->classIndex != classIndex)
            m_rivals = std::make_shared<DragRivals>(scored, classIndex);
        readKeys(scored, classIndex);
        const std::vector<int>& own = m_pairs->ofClass[classIndex];
        for (std::size_t at = 0; at < own.size(); ++at) {
            const double key = m_keys[own[at]];
            m_ranks[own[at]] =
                1 + int(std::ranges::count_if(m_rivals->inRow(at), [key](double rival) { return rival >= key; }));
            const RowRange row = m_pairs->beside(own[at]);
            for (int pair = row.begin; pair < row.end; ++pair)
                countHits(pair);
        }
    }

    /// As the factor rises the class passes each other key once, so each pair changes at known points of the curve.
    std::vector<double> curve(const Scored& scored, int classIndex,
                              std::span<const Calibration> calibrations) const override
    {
        const ScoreColumn& column = scored.columns[classIndex];
        const std::vector<int>& own = m_pairs->ofClass[classIndex];
        const auto points = int(calibrations.size());
        enum Standing : char { Elsewhere, BesideOwn, Own };
        std::vector<Standing> standings(m_pairs->count(), Elsewhere);
        for (const int pair : own) {
            const RowRange row = m_pairs->beside(pair);
            std::fill(standings.begin() + row.begin, standings.begin() + row.end, BesideOwn);
            standings[pair] = Own;
        }

        // The change in the sum from each point on, against the sum as it is now.
        std::vector<double> steps(points + 1);
        const FactorLadder ladder(calibrations);
        column.data->visitRows(m_pairs->rows, [&](int pair, double score) {
            const double key = m_keys[pair];
            if (standings[pair] == Own || key == m_lowest)
                return;
            const double base = column.calibration.base(score);
            const int isAbove = int(column.calibration.keyOfBase(base) >= key);
            const int isHit = int(standings[pair] == BesideOwn);
            const double rank = m_ranks[pair] - isAbove;
            const double hits = m_hits[pair] - isAbove * isHit;
            const double change = (hits + isHit) / (rank + 1) - hits / rank;
            steps[0] -= isAbove * change;
            steps[ladder.firstReaching(base, key)] += change;
        });
        std::vector<double> values(points);
        std::partial_sum(steps.begin(), steps.end() - 1, values.begin());

        addOwnPairs(scored, classIndex, calibrations, values);

        const Tally now = tallyOf(0, m_pairs->count());
        for (double& value : values)
            value = Tally{now.numerator + value, now.denominator}.value();
        return values;
    }

private:
    /// Adds the change in the class's own pairs at each point of its curve.
    void addOwnPairs(const Scored& scored, int classIndex, std::span<const Calibration> calibrations,
                     std::span<double> changes) const
    {
        const ScoreColumn& column = scored.columns[classIndex];
        const std::span<const int> rows = scored.truth->classes()[classIndex].present;
        std::vector<double> keys(calibrations.size());
        std::vector<int> passedRivals(keys.size() + 1);
        std::vector<int> passedHits(keys.size() + 1);
        const auto addPair = [&](int pair, double score, std::span<const double> rivals) {
            std::ranges::transform(
                calibrations, keys.begin(),
                [base = column.calibration.base(score)](const Calibration& c) { return c.keyOfBase(base); });
            std::ranges::fill(passedRivals, 0);
            std::ranges::fill(passedHits, 0);
            countBetween(keys, rivals, passedRivals);
            const RowRange row = m_pairs->beside(pair);
            for (int other = row.begin; other < row.end; ++other)
                passedHits[countUpTo(keys, m_keys[other])] += int(other != pair);

            int rank = int(rivals.size()) + 1;
            int hits = row.size();
            const double now = precisionOf(pair);
            for (std::size_t point = 0; point < keys.size(); ++point) {
                rank -= passedRivals[point];
                hits -= passedHits[point];
                changes[point] += double(hits) / rank - now;
            }
        };
        Rivals rivals;
        for (std::size_t first = 0; first < rows.size(); first += Rivals::mostRows) {
            const std::span piece = rows.subspan(first, std::min<std::size_t>(Rivals::mostRows, rows.size() - first));
            rivals.gather(scored, classIndex, piece);
            column.data->visitRows(piece, [&](int at, double score) {
                if (const int pair = m_pairs->ofClass[classIndex][first + at]; m_keys[pair] != m_lowest)
                    addPair(pair, score, rivals.inRow(at));
            });
        }
    }

    /// A pair with the lowest key ties with every class, also with those that a detection list leaves out.
    double precisionOf(int pair) const
    {
        return double(m_hits[pair]) / (m_keys[pair] == m_lowest ? m_classCount : m_ranks[pair]);
    }

    Tally tallyOf(int first, int last) const
    {
        const auto precisions =
            Eigen::ArrayXd::NullaryExpr(last - first, [&](Eigen::Index at) { return precisionOf(first + int(at)); });
        return {precisions.sum(), double(last - first)};
    }

    void readKeys(const Scored& scored, int classIndex)
    {
        const ScoreColumn& column = scored.columns[classIndex];
        const std::vector<int>& own = m_pairs->ofClass[classIndex];
        for (const int pair : own)
            m_keys[pair] = m_lowest;
        column.data->visitRows(scored.truth->classes()[classIndex].present,
                               [&](int at, double score) { m_keys[own[at]] = column.calibration.key(score); });
    }

    void addToRanks(const ScoreColumn& column, int sign, int first, int count)
    {
        if (!column.data->sparse) {
            simd::countKeysReaching(column.calibration, column.data->values.data(),
                                    std::span(m_pairs->rows).subspan(first, count), m_keys.data() + first, sign,
                                    m_ranks.data() + first);
            return;
        }
        column.data->visitRows(std::span(m_pairs->rows).subspan(first, count),
                               [sign, calibration = column.calibration, ranks = m_ranks.data() + first,
                                keys = m_keys.data() + first](int at, double score) {
                                   ranks[at] += sign * int(calibration.key(score) >= keys[at]);
                               });
    }

    void countHits(int pair)
    {
        const RowRange row = m_pairs->beside(pair);
        m_hits[pair] = int(std::count_if(m_keys.begin() + row.begin, m_keys.begin() + row.end,
                                         [&](double key) { return key >= m_keys[pair]; }));
    }

    std::shared_ptr<const PresentPairs> m_pairs;
    int m_classCount;
    double m_lowest;
    std::vector<double> m_keys;
    std::vector<int> m_ranks;
    std::vector<int> m_hits;
    /// Those of the class that changed last, and so still valid.
    std::shared_ptr<const DragRivals> m_rivals;
};

} // namespace

const Metric lwlrapMetric{
    "lwlrap",
    "LWLRAP",
    "For each present species, the share of present ones among those that rank at least as high in its row.",
    Metric::UnknownIsAbsent,
    nullptr,
    [](const Scored& scored) -> std::unique_ptr<RowMetric> { return std::make_unique<Lwlrap>(scored); }};

} // namespace calltune

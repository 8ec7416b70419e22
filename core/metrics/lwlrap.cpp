#include "core/base/parallel.h"
#include "core/base/search.h"
#include "core/metrics/rivals.h"
#include "core/table/scores_simd.h"

#include <Eigen/Core>

#include <bit>
#include <numeric>

namespace calltune {
namespace {

/// The present (row, class) pairs, ordered by row.
struct PresentPairs {
    std::vector<int> rows;
    std::vector<std::vector<int>> ofClass; ///< In step with ClassTruth::present.

    explicit PresentPairs(const Truth& truth) : ofClass(truth.classes().size())
    {
        // A counting sort into short stretches of rows, of which there are no more than pairs, leaves little to sort.
        std::size_t total = 0;
        for (const ClassTruth& known : truth.classes())
            total += known.present.size();
        const int shift = int(std::bit_width(std::size_t(truth.rowCount()) / (total + 1)));
        std::vector<int> starts((truth.rowCount() >> shift) + 2);
        for (const ClassTruth& known : truth.classes()) {
            for (const int row : known.present)
                ++starts[(row >> shift) + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::pair<int, int>> pairs(total);
        for (std::size_t index = 0; index < truth.classes().size(); ++index) {
            for (const int row : truth.classes()[index].present)
                pairs[starts[row >> shift]++] = {row, int(index)};
        }
        for (std::size_t stretch = 0; stretch + 1 < starts.size() && shift > 0; ++stretch)
            std::sort(pairs.begin() + (stretch > 0 ? starts[stretch - 1] : 0), pairs.begin() + starts[stretch]);
        rows.reserve(total);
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

/// What no factor changes of a dense column's keys, in the row of each pair.
struct DragBases {
    ColumnPtr data;
    double slope;
    std::vector<double> bases;

    DragBases(const ScoreColumn& column, std::span<const int> rows)
        : data(column.data), slope(column.calibration.slope()), bases(rows.size())
    {
        data->visitRows(rows, [&](int pair, double score) { bases[pair] = column.calibration.base(score); });
    }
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
        m_total = tallyOf(0, m_pairs->count());
    }

    std::unique_ptr<RowMetric> clone() const override { return std::make_unique<Lwlrap>(*this); }

    double value() const override { return m_total.value(); }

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
        moveInRanks(before, scored.columns[classIndex]);

        if (!m_rivals || m_rivals->classIndex != classIndex)
            m_rivals = std::make_shared<DragRivals>(scored, classIndex);
        readKeys(scored, classIndex);
        const std::vector<int>& own = m_pairs->ofClass[classIndex];
        for (std::size_t at = 0; at < own.size(); ++at) {
            m_ranks[own[at]] = 1 + simd::countReaching(m_rivals->inRow(at), m_keys[own[at]]);
            const RowRange row = m_pairs->beside(own[at]);
            for (int pair = row.begin; pair < row.end; ++pair)
                countHits(pair);
        }
        m_total = tallyOf(0, m_pairs->count());
    }

    void rememberCurves(const Scored& scored) override { m_curveMemory = std::make_shared<CurveMemory>(scored); }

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
        double lost = 0;
        column.data->visitRows(m_pairs->rows, [&](int pair, double score) {
            const double key = m_keys[pair];
            if (standings[pair] == Own || key == m_lowest)
                return;
            const double base = column.calibration.base(score);
            const int isAbove = int(column.calibration.keyOfBase(base) >= key);
            const int isHit = int(standings[pair] == BesideOwn);
            const double rank = m_ranks[pair] - isAbove;
            const double hits = m_hits[pair] - isAbove * isHit;
            const double change = (isHit * rank - hits) / (rank * (rank + 1));
            lost += isAbove * change;
            steps[ladder.firstReaching(base, key)] += change;
        });
        steps[0] -= lost;
        std::vector<double> values(points);
        std::partial_sum(steps.begin(), steps.end() - 1, values.begin());

        if (!own.empty())
            addOwnPairs(scored, classIndex, calibrations, values);

        for (double& value : values)
            value = Tally{m_total.numerator + value, m_total.denominator}.value();
        return values;
    }

private:
    /// Adds the change in the class's own pairs at each point of its curve.
    void addOwnPairs(const Scored& scored, int classIndex, std::span<const Calibration> calibrations,
                     std::span<double> changes) const
    {
        const ScoreColumn& column = scored.columns[classIndex];
        std::unique_ptr<CurveRanks> ranks = m_curveMemory
                                                ? m_curveMemory->take(scored, classIndex, calibrations)
                                                : std::make_unique<CurveRanks>(scored, classIndex, calibrations);
        const auto points = int(calibrations.size());
        std::vector<int> hits(points);
        column.data->visitRows(scored.truth->classes()[classIndex].present, [&](int at, double score) {
            const int pair = m_pairs->ofClass[classIndex][at];
            if (m_keys[pair] == m_lowest)
                return;
            std::ranges::fill(hits, 1);
            const double base = column.calibration.base(score);
            const RowRange row = m_pairs->beside(pair);
            for (int other = row.begin; other < row.end; ++other) {
                const auto passes = [&](int point) { return calibrations[point].keyOfBase(base) > m_keys[other]; };
                for (int& count : std::span(hits).first(other == pair ? 0 : firstReached(points, passes)))
                    ++count;
            }
            const double now = precisionOf(pair);
            const std::span rank = ranks->inRow(at);
            for (int point = 0; point < points; ++point)
                changes[point] += double(hits[point]) / rank[point] - now;
        });
        if (m_curveMemory)
            m_curveMemory->handBack(classIndex, std::move(ranks));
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

    void moveInRanks(const ScoreColumn& before, const ScoreColumn& after)
    {
        if (after.data->sparse || after.data != before.data ||
            after.calibration.slope() != before.calibration.slope()) {
            addToRanks(before, -1, 0, m_pairs->count());
            addToRanks(after, 1, 0, m_pairs->count());
            return;
        }
        if (!m_dragged || m_dragged->data != after.data || m_dragged->slope != after.calibration.slope())
            m_dragged = std::make_shared<DragBases>(after, m_pairs->rows);
        const Calibration from = before.calibration;
        const Calibration to = after.calibration;
        const double* bases = m_dragged->bases.data();
        const double* keys = m_keys.data();
        int* ranks = m_ranks.data();
        for (int pair = 0, count = m_pairs->count(); pair < count; ++pair)
            ranks[pair] +=
                int(to.keyOfBase(bases[pair]) >= keys[pair]) - int(from.keyOfBase(bases[pair]) >= keys[pair]);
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
    Tally m_total;
    /// Those of the class that changed last, and so still valid.
    std::shared_ptr<const DragRivals> m_rivals;
    std::shared_ptr<const DragBases> m_dragged;
    std::shared_ptr<CurveMemory> m_curveMemory;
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

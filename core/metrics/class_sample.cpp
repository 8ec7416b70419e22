#include "core/metrics/class_sample.h"

#include "core/base/lists.h"
#include "core/base/search.h"
#include "core/table/scores_simd.h"

#include <numeric>

namespace calltune {
namespace {

/// For each of the descending cuts, how many scores reach it.
std::vector<int> countReaching(std::span<const double> scores, std::span<const double> cuts)
{
    std::vector<int> counts(cuts.size() + 1);
    if (cuts.size() == 1) {
        counts[0] = simd::countReaching(scores, cuts[0]);
        return counts;
    }
    for (const double score : scores)
        ++counts[firstCutReached(cuts, score)];
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

} // namespace

std::vector<double> cutsOf(std::span<const Calibration> calibrations, double threshold)
{
    std::vector<double> cuts;
    for (const Calibration& calibration : calibrations)
        cuts.push_back(calibration.cut(threshold));
    return cuts;
}

int firstCutReached(std::span<const double> cuts, double score)
{
    return firstReached(int(cuts.size()), [&](int index) { return score >= cuts[index]; });
}

ClassSample::ClassSample(const Truth& truth, int classIndex, const ScoreColumn& column)
    : m_presentCount(double(truth.classes()[classIndex].present.size())),
      m_absentCount(double(truth.classes()[classIndex].absentCount)),
      m_scale(column.calibration.scale())
{
    const ClassTruth& known = truth.classes()[classIndex];
    const Column& scores = *column.data;
    m_absent.reserve(std::min<qint64>(scores.size(), known.absentCount));
    scores.visitRows(known.present, [&](int, double score) { m_present.push_back(score); });
    scores.visitRows(known.absent, [&](int, double score) { m_absent.push_back(score); });
    for (const auto [row, weight] : known.sampled)
        m_sampled.push_back({column.scoreAt(row), weight, std::ranges::binary_search(known.present, row)});

    // The rest of the absent cells are the stretches between the exceptions.
    std::vector<int> exceptions;
    std::ranges::merge(known.present, known.unknown, std::back_inserter(exceptions));
    auto exception = exceptions.begin();
    for (RowRange range : truth.fullRows()) {
        exception = std::lower_bound(exception, exceptions.end(), range.begin);
        while (range.begin < range.end) {
            const int end = exception != exceptions.end() && *exception < range.end ? *exception++ : range.end;
            const std::span stretch = scores.valuesIn({range.begin, end});
            m_absent.insert(m_absent.end(), stretch.begin(), stretch.end());
            range.begin = end + 1;
        }
    }
}

std::vector<Confusion> ClassSample::confusions(std::span<const Calibration> calibrations, double threshold) const
{
    const std::vector<double> cuts = cutsOf(calibrations, threshold);
    const std::vector<int> hits = countReaching(m_present, cuts);
    const std::vector<int> falseAlarms = countReaching(m_absent, cuts);
    std::vector<Confusion> all;
    all.reserve(cuts.size());
    for (std::size_t index = 0; index < cuts.size(); ++index)
        all.push_back({double(hits[index]), double(falseAlarms[index]), m_presentCount - hits[index],
                       m_absentCount - falseAlarms[index]});
    for (const SampledCell& cell : m_sampled) {
        for (Confusion& confusion : std::span(all).subspan(firstCutReached(cuts, cell.score)))
            (cell.isPresent ? confusion.unheardHits : confusion.unheardFalseAlarms) += cell.weight - 1;
    }
    return all;
}

const std::vector<ScoreLevel>& ClassSample::levels() const
{
    if (!m_levels.empty())
        return m_levels;
    // Only the present scores are sorted. The absent ones, which are far more, are each looked up among them.
    std::vector<double> scores = m_present;
    scores.insert(scores.end(), {lowestScore(m_scale), certainScore(m_scale)});
    sortDistinct(scores);

    std::vector<int> present(scores.size());
    std::vector<std::array<int, 2>> absent(scores.size()); // Above this score but under the next, and equal to it.
    for (const double score : m_present)
        ++present[countUpTo(scores, score) - 1];
    visitCountsUpTo(scores, m_absent,
                    [&](std::size_t at, int count) { ++absent[count - 1][int(scores[count - 1] == m_absent[at])]; });
    present[0] += int(m_presentCount - double(m_present.size()));
    absent[0][1] += int(m_absentCount - double(m_absent.size()));

    double above = 0;
    for (auto level = std::ssize(scores) - 1; level >= 0; --level) {
        above += absent[level][0];
        m_levels.push_back({scores[level], double(present[level]), double(absent[level][1]), above});
        above += absent[level][1];
    }
    return m_levels;
}

} // namespace calltune

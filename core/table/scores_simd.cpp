#include "core/table/scores_simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/table/scores_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace calltune::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Gives `loop` the usual calibrations with their scale and slope as constants, so that the compiler vectorises it.
template <typename Loop>
HWY_INLINE void withConstants(const Calibration& calibration, const Loop& loop)
{
    if (calibration.slope() != 1)
        loop(calibration);
    else if (calibration.scale() == Scale::Logit)
        loop(Calibration(Scale::Logit, calibration.factor()));
    else
        loop(Calibration(Scale::Probability, calibration.factor()));
}

struct ProbabilityLoop {
    std::span<double> scores;

    HWY_INLINE void operator()(const Calibration calibration) const
    {
        if (calibration.scale() == Scale::Probability && calibration.isIdentity())
            return;
        for (double& score : scores)
            score = calibration.probability(score);
    }
};

struct ReachingLoop {
    std::span<const double> scores;
    const double* keys;
    int step;
    int* counts;

    HWY_INLINE void operator()(const Calibration calibration) const
    {
        const int added = step;
        for (std::size_t index = 0; index < scores.size(); ++index)
            counts[index] += calibration.key(scores[index]) >= keys[index] ? added : 0;
    }
};

void toProbabilities(const Calibration& calibration, std::span<double> scores)
{
    withConstants(calibration, ProbabilityLoop{scores});
}

void countKeysReaching(const Calibration& calibration, const double* scores, std::span<const int> rows,
                       const double* keys, int step, int* counts)
{
    constexpr std::size_t batch = 512;
    HWY_ALIGN double gathered[batch];
    for (std::size_t first = 0; first < rows.size(); first += batch) {
        const std::size_t count = std::min(batch, rows.size() - first);
        for (std::size_t index = 0; index < count; ++index)
            gathered[index] = scores[rows[first + index]];
        withConstants(calibration, ReachingLoop{{gathered, count}, keys + first, step, counts + first});
    }
}

int countReaching(std::span<const double> scores, double cut)
{
    const hn::ScalableTag<double> d;
    std::size_t count = 0;
    for (; scores.size() >= hn::Lanes(d); scores = scores.subspan(hn::Lanes(d)))
        count += hn::CountTrue(d, hn::Ge(hn::LoadU(d, scores.data()), hn::Set(d, cut)));
    for (const double score : scores)
        count += score >= cut ? 1 : 0;
    return int(count);
}

void widenToExtremes(std::span<const double> scores, double& lowest, double& highest)
{
    const hn::ScalableTag<double> d;
    auto lows = hn::Set(d, lowest);
    auto highs = hn::Set(d, highest);
    for (; scores.size() >= hn::Lanes(d); scores = scores.subspan(hn::Lanes(d))) {
        lows = hn::Min(lows, hn::LoadU(d, scores.data()));
        highs = hn::Max(highs, hn::LoadU(d, scores.data()));
    }
    lowest = hn::GetLane(hn::MinOfLanes(d, lows));
    highest = hn::GetLane(hn::MaxOfLanes(d, highs));
    for (const double score : scores) {
        lowest = std::min(lowest, score);
        highest = std::max(highest, score);
    }
}

} // namespace calltune::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calltune::simd {

HWY_EXPORT(toProbabilities);
HWY_EXPORT(countKeysReaching);
HWY_EXPORT(countReaching);
HWY_EXPORT(widenToExtremes);

void toProbabilities(const Calibration& calibration, std::span<double> scores)
{
    HWY_DYNAMIC_DISPATCH(toProbabilities)(calibration, scores);
}

void countKeysReaching(const Calibration& calibration, const double* scores, std::span<const int> rows,
                       const double* keys, int step, int* counts)
{
    HWY_DYNAMIC_DISPATCH(countKeysReaching)(calibration, scores, rows, keys, step, counts);
}

int countReaching(std::span<const double> scores, double cut)
{
    return HWY_DYNAMIC_DISPATCH(countReaching)(scores, cut);
}

std::pair<double, double> extremesOf(std::span<const double> scores)
{
    std::pair extremes(std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity());
    HWY_DYNAMIC_DISPATCH(widenToExtremes)(scores, extremes.first, extremes.second);
    return extremes;
}

} // namespace calltune::simd
#endif

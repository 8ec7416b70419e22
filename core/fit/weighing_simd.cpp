#include "core/fit/weighing_simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/fit/weighing_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace calltune::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void weighGroups(const UnitCount* counts, std::span<const std::size_t> ends, const Abreast* weights, Abreast* sums)
{
    const hn::CappedTag<double, waysAbreast / 2> d;
    std::size_t begin = 0;
    for (const std::size_t end : ends) {
        for (std::size_t way = 0; way < waysAbreast; way += 2 * hn::Lanes(d)) {
            auto first = hn::Zero(d);
            auto second = hn::Zero(d);
            for (std::size_t index = begin; index < end; ++index) {
                const auto count = hn::Set(d, counts[index].count);
                const double* const weight = weights[counts[index].unit].ways + way;
                first = hn::Add(first, hn::Mul(count, hn::Load(d, weight)));
                second = hn::Add(second, hn::Mul(count, hn::Load(d, weight + hn::Lanes(d))));
            }
            hn::Store(first, d, sums->ways + way);
            hn::Store(second, d, sums->ways + way + hn::Lanes(d));
        }
        ++sums;
        begin = end;
    }
}

} // namespace calltune::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calltune::simd {

HWY_EXPORT(weighGroups);

void weighGroups(const UnitCount* counts, std::span<const std::size_t> ends, const Abreast* weights, Abreast* sums)
{
    HWY_DYNAMIC_DISPATCH(weighGroups)(counts, ends, weights, sums);
}

} // namespace calltune::simd
#endif

#include "core/spectrogram/spectrum_simd.h"

#include <algorithm>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spectrogram/spectrum_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace calltune::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void multiply(const float* a, const float* b, std::span<float> products)
{
    const hn::ScalableTag<float> d;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= products.size(); i += hn::Lanes(d))
        hn::StoreU(hn::Mul(hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, products.data() + i);
    for (; i < products.size(); ++i)
        products[i] = a[i] * b[i];
}

void raiseToPower(const float* pairs, std::span<float> powers)
{
    const hn::ScalableTag<float> d;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= powers.size(); i += hn::Lanes(d)) {
        auto real = hn::Zero(d);
        auto imaginary = hn::Zero(d);
        hn::LoadInterleaved2(d, pairs + 2 * i, real, imaginary);
        const auto power = hn::Add(hn::Mul(real, real), hn::Mul(imaginary, imaginary));
        hn::StoreU(hn::Max(power, hn::LoadU(d, powers.data() + i)), d, powers.data() + i);
    }
    for (; i < powers.size(); ++i)
        powers[i] = std::max(powers[i], pairs[2 * i] * pairs[2 * i] + pairs[2 * i + 1] * pairs[2 * i + 1]);
}

template <typename Tag>
HWY_INLINE hn::Vec<Tag> vectorToDecibels(Tag d, float* powers, float leastPower)
{
    const auto least = hn::Set(d, leastPower);
    const auto given = hn::LoadU(d, powers);
    const auto power = hn::Min(hn::IfThenElse(hn::Gt(given, least), given, least), hn::Set(d, 1e38f));
    const auto decibels = hn::Mul(hn::Log(d, power), hn::Set(d, 10 / std::numbers::ln10_v<float>));
    hn::StoreU(decibels, d, powers);
    return decibels;
}

float toDecibels(std::span<float> powers, float leastPower)
{
    const hn::ScalableTag<float> d;
    auto peaks = hn::Set(d, std::numeric_limits<float>::lowest());
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= powers.size(); i += hn::Lanes(d))
        peaks = hn::Max(peaks, vectorToDecibels(d, powers.data() + i, leastPower));
    float peak = hn::GetLane(hn::MaxOfLanes(d, peaks));
    for (; i < powers.size(); ++i)
        peak = std::max(peak, hn::GetLane(vectorToDecibels(hn::CappedTag<float, 1>(), powers.data() + i, leastPower)));
    return peak;
}

void dotProducts(const float* values, const float* weights, std::span<const Reach> reaches, float* products,
                 std::size_t stride)
{
    const hn::CappedTag<float, groupSize> d;
    for (const auto [first, count] : reaches) {
        auto sums = hn::Mul(hn::LoadU(d, values + first), hn::LoadU(d, weights));
        for (int i = int(hn::Lanes(d)); i < count; i += int(hn::Lanes(d)))
            sums = hn::Add(sums, hn::Mul(hn::LoadU(d, values + first + i), hn::LoadU(d, weights + i)));
        *products = hn::GetLane(hn::SumOfLanes(d, sums));
        products += stride;
        weights += count;
    }
}

} // namespace calltune::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calltune::simd {

HWY_EXPORT(multiply);
HWY_EXPORT(raiseToPower);
HWY_EXPORT(toDecibels);
HWY_EXPORT(dotProducts);

void multiply(const float* a, const float* b, std::span<float> products)
{
    HWY_DYNAMIC_DISPATCH(multiply)(a, b, products);
}

void raiseToPower(const float* pairs, std::span<float> powers)
{
    HWY_DYNAMIC_DISPATCH(raiseToPower)(pairs, powers);
}

float toDecibels(std::span<float> powers, float leastPower)
{
    return HWY_DYNAMIC_DISPATCH(toDecibels)(powers, leastPower);
}

void dotProducts(const float* values, const float* weights, std::span<const Reach> reaches, float* products,
                 std::size_t stride)
{
    HWY_DYNAMIC_DISPATCH(dotProducts)(values, weights, reaches, products, stride);
}

} // namespace calltune::simd
#endif

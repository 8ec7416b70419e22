#include "core/exports/digits_simd.h"

#include "core/exports/shortest_digits.h"

#include <QtEndian>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/exports/digits_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

// A score from 0.0001 to 8 is scaled by the power of ten that puts its neighbouring doubles 1 to 10 apart. At most one
// multiple of ten then reads back as the score, and is the shortest form; failing that, the nearest whole number is
// (Giulietti's Schubfach). In this range every step is exact in doubles.
HWY_BEFORE_NAMESPACE();
namespace calltune::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<double, 8>;
using Wholes = hn::RebindToUnsigned<Reals>;

/// Each value's 17 digits, one a byte with the first in the lowest, and how many of them follow the point.
struct DigitBatch {
    static constexpr std::size_t size = 64;

    HWY_ALIGN std::uint64_t first[size];
    HWY_ALIGN std::uint64_t middle[size];
    HWY_ALIGN std::uint64_t last[size];
    HWY_ALIGN std::uint64_t places[size]; ///< 0 for a value outside the range.
};

HWY_INLINE hn::Vec<Reals> keepBits(hn::Vec<Reals> values, std::uint64_t bits)
{
    return hn::And(values, hn::BitCast(Reals(), hn::Set(Wholes(), bits)));
}

HWY_INLINE hn::Vec<Reals> nearestMultiple(hn::Vec<Reals> values, double unit)
{
    const Reals d;
    return hn::Mul(hn::Round(hn::Mul(values, hn::Set(d, 1 / unit))), hn::Set(d, unit));
}

/// What rounding took from `product`, which is a · b (Dekker).
HWY_INLINE hn::Vec<Reals> productError(hn::Vec<Reals> a, hn::Vec<Reals> b, hn::Vec<Reals> product)
{
    constexpr std::uint64_t upperHalf = ~std::uint64_t() << 27;
    const auto aHigh = keepBits(a, upperHalf);
    const auto bHigh = keepBits(b, upperHalf);
    const auto aLow = hn::Sub(a, aHigh);
    const auto bLow = hn::Sub(b, bHigh);
    const auto most = hn::Add(hn::Sub(hn::Mul(aHigh, bHigh), product), hn::Mul(aHigh, bLow));
    return hn::Add(hn::Add(most, hn::Mul(aLow, bHigh)), hn::Mul(aLow, bLow));
}

/// For whole numbers under 2^32.
HWY_INLINE hn::Vec<Wholes> toWholes(hn::Vec<Reals> values)
{
    const Wholes d;
    return hn::And(hn::BitCast(d, hn::Add(values, hn::Set(Reals(), 0x1p52))), hn::Set(d, 0xFFFFFFFF));
}

HWY_INLINE hn::Vec<Wholes> times(hn::Vec<Wholes> values, std::uint64_t factor)
{
    return hn::Mul(values, hn::Set(Wholes(), factor));
}

/// The digits of numbers under 10^8.
HWY_INLINE hn::Vec<Wholes> eightDigits(hn::Vec<Wholes> numbers)
{
    const Wholes d;
    const auto upper = hn::ShiftRight<40>(times(numbers, 109'951'163));
    const auto fours = hn::Or(upper, hn::ShiftLeft<32>(hn::Sub(numbers, times(upper, 10'000))));
    const auto hundreds = hn::And(hn::ShiftRight<20>(times(fours, 10'486)), hn::Set(d, 0x7F0000007F));
    const auto twos = hn::Or(hundreds, hn::ShiftLeft<16>(hn::Sub(fours, times(hundreds, 100))));
    const auto tens = hn::And(hn::ShiftRight<10>(times(twos, 103)), hn::Set(d, 0x000F000F000F000F));
    return hn::Or(tens, hn::ShiftLeft<8>(hn::Sub(twos, times(tens, 10))));
}

HWY_INLINE void findDigits(hn::Vec<Reals> given, DigitBatch& batch, std::size_t at)
{
    const Reals d;
    const Wholes dw;
    const auto inRange = hn::And(hn::Ge(hn::Abs(given), hn::Set(d, 1e-4)), hn::Lt(hn::Abs(given), hn::Set(d, 8)));
    const auto value = hn::IfThenElse(inRange, hn::Abs(given), hn::Set(d, 1));
    auto power = hn::Set(d, 1e16);
    auto places = hn::Set(d, 16);
    for (const double bound : {0x1p-1, 0x1p-4, 0x1p-7, 0x1p-11}) {
        const auto isUnder = hn::Lt(value, hn::Set(d, bound));
        power = hn::IfThenElse(isUnder, hn::Mul(power, hn::Set(d, 10)), power);
        places = hn::IfThenElse(isUnder, hn::Add(places, hn::Set(d, 1)), places);
    }
    const auto halfGap = hn::Mul(hn::Mul(keepBits(value, 0x7FF0000000000000), hn::Set(d, 0x1p-53)), power);

    // The scaled value is upper · 10^8 + tens + rest.
    const auto eight = hn::Set(d, 1e8);
    const auto scaled = hn::Mul(value, power);
    auto upper = hn::Round(hn::Mul(scaled, hn::Set(d, 1e-8)));
    auto lower = hn::Sub(scaled, hn::Mul(upper, eight));
    const auto tens = nearestMultiple(lower, 10);
    const auto rest = hn::Add(hn::Sub(lower, tens), productError(value, power, scaled));
    const auto shorter = nearestMultiple(rest, 10);
    lower = hn::Add(tens, hn::IfThenElse(hn::Lt(hn::Abs(hn::Sub(rest, shorter)), halfGap), shorter, hn::Round(rest)));
    const auto borrows = hn::Lt(lower, hn::Zero(d));
    upper = hn::IfThenElse(borrows, hn::Sub(upper, hn::Set(d, 1)), upper);
    lower = hn::IfThenElse(borrows, hn::Add(lower, eight), lower);

    const auto first = hn::ShiftRight<57>(times(toWholes(upper), 1'441'151'881));
    hn::Store(first, dw, batch.first + at);
    hn::Store(eightDigits(hn::Sub(toWholes(upper), times(first, 100'000'000))), dw, batch.middle + at);
    hn::Store(eightDigits(toWholes(lower)), dw, batch.last + at);
    hn::Store(toWholes(hn::IfThenElseZero(inRange, places)), dw, batch.places + at);
}

HWY_INLINE char* writeDigits(char* out, bool negative, const DigitBatch& batch, std::size_t at)
{
    const std::uint64_t places = batch.places[at];
    const std::uint64_t middle = batch.middle[at];
    const std::uint64_t last = batch.last[at];
    constexpr std::uint64_t asText = 0x3030303030303030;
    *out = '-';
    out += int(negative);
    qToLittleEndian(asText ^ ('0' ^ '.') << 8, out);
    out[places - 15 - int(places == 16)] = char('0' + batch.first[at]);
    char* const end = out + 2 + places;
    qToLittleEndian(middle | asText, end - 16);
    qToLittleEndian(last | asText, end - 8);
    const unsigned zeroBits = std::countl_zero(last) + (std::countl_zero(middle) & -int(last == 0));
    // A whole number loses its point too.
    return end - zeroBits / 8 - int(zeroBits / 8 == places);
}

char* writeShortestFields(char* out, std::span<const double> values, char separator)
{
    const Reals d;
    DigitBatch batch;
    while (!values.empty()) {
        const std::size_t count = std::min(DigitBatch::size, values.size());
        std::size_t at = 0;
        for (; at + hn::Lanes(d) <= count; at += hn::Lanes(d))
            findDigits(hn::LoadU(d, &values[at]), batch, at);
        if (at < count) {
            HWY_ALIGN double rest[8]{};
            std::memcpy(rest, &values[at], (count - at) * sizeof(double));
            findDigits(hn::Load(d, rest), batch, at);
        }
        for (at = 0; at < count; ++at) {
            out = batch.places[at] != 0 ? writeDigits(out, std::signbit(values[at]), batch, at)
                                        : writeShortest(out, values[at]);
            *out++ = separator;
        }
        values = values.subspan(count);
    }
    return out;
}

} // namespace calltune::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calltune::simd {

HWY_EXPORT(writeShortestFields);

char* writeShortestFields(char* out, std::span<const double> values, char separator)
{
    return HWY_DYNAMIC_DISPATCH(writeShortestFields)(out, values, separator);
}

} // namespace calltune::simd
#endif

#include "core/formats/fields_simd.h"

#include <QtEndian>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/formats/fields_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace calltune::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// One bit for each of 64 bytes: whether it is `wanted`.
HWY_INLINE std::uint64_t placesOf(char wanted, const char* bytes)
{
    const hn::CappedTag<std::uint8_t, 64> d;
    std::uint64_t places = 0;
    for (std::size_t first = 0; first < 64; first += hn::Lanes(d)) {
        const auto some = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(bytes) + first);
        std::uint8_t bits[8]{};
        hn::StoreMaskBits(d, hn::Eq(some, hn::Set(d, std::uint8_t(wanted))), bits);
        places |= qFromLittleEndian<std::uint64_t>(bits) << first;
    }
    return places;
}

bool splitLine(const char* line, Dialect dialect, int count, std::uint32_t* starts)
{
    *starts++ = 0;
    int found = 0;
    for (std::uint32_t first = 0; found < count; first += 64) {
        const std::uint64_t lineEnds = placesOf(dialect.newline, line + first);
        std::uint64_t ends = (placesOf(dialect.separator, line + first) | lineEnds) & (lineEnds ^ (lineEnds - 1));
        const int total = found + std::popcount(ends);
        // Eight at a time, needed or not: a branch on their number would mostly be mispredicted.
        for (; found < total; found += 8) {
            for (int index = 0; index < 8; ++index, ends &= ends - 1)
                starts[found + index] = first + std::countr_zero(ends) + 1;
        }
        found = total;
        if (lineEnds != 0)
            return found == count;
    }
    return false;
}

using Words = hn::CappedTag<std::uint64_t, 8>;

/// The number that eight digits make, which are one a byte with the first in the lowest.
HWY_INLINE hn::Vec<Words> numberOfDigits(hn::Vec<Words> digits)
{
    const Words d;
    const auto twos =
        hn::And(hn::ShiftRight<8>(hn::Mul(digits, hn::Set(d, 10 * 0x100 + 1))), hn::Set(d, 0x00FF00FF00FF00FF));
    const auto fours =
        hn::And(hn::ShiftRight<16>(hn::Mul(twos, hn::Set(d, 100 * 0x10000 + 1))), hn::Set(d, 0x0000FFFF0000FFFF));
    return hn::ShiftRight<32>(hn::Mul(fours, hn::Set(d, 10'000 * 0x100000000 + 1)));
}

/// `head` and `tail` are the 16 bytes after any sign, of which `length` belong to the field.
HWY_INLINE auto magnitudesOf(hn::Vec<Words> head, hn::Vec<Words> tail, hn::Vec<Words> length)
{
    const Words d;
    const hn::RebindToSigned<Words> di;
    const hn::RebindToFloat<Words> df;
    constexpr std::uint64_t everyByte = 0x0101010101010101;
    const auto zero = hn::Zero(d);

    // The top bit of a byte survives the subtraction where its place is under the length.
    const auto lengths = hn::Mul(hn::And(length, hn::Set(d, 0x1F)), hn::Set(d, everyByte));
    const auto topBits = hn::Set(d, 0x80 * everyByte);
    const auto headBits = hn::And(hn::Sub(hn::Or(lengths, topBits), hn::Set(d, 0x0807060504030201)), topBits);
    const auto tailBits = hn::And(hn::Sub(hn::Or(lengths, topBits), hn::Set(d, 0x100F0E0D0C0B0A09)), topBits);
    // The mark becomes 0 like a digit, and a comma differs from a point by one bit.
    head = hn::Xor(hn::Or(head, hn::Set(d, 0x0200)), hn::Set(d, 0x3030303030302E30));
    tail = hn::Xor(tail, hn::Set(d, '0' * everyByte));
    head = hn::And(head, hn::Or(headBits, hn::Sub(headBits, hn::ShiftRight<7>(headBits))));
    tail = hn::And(tail, hn::Or(tailBits, hn::Sub(tailBits, hn::ShiftRight<7>(tailBits))));

    const auto overNine =
        hn::Or(hn::Add(head, hn::Set(d, 0x7676767676767F76)), hn::Add(tail, hn::Set(d, 0x76 * everyByte)));
    const auto faults =
        hn::Or(hn::And(hn::Or3(overNine, head, tail), topBits), hn::ShiftRight<4>(hn::Sub(length, hn::Set(d, 1))));

    // The units move into the mark's place. Both sides of the division are exact doubles.
    const auto units = hn::And(head, hn::Set(d, 0xFF));
    head = hn::Or(hn::Xor(head, units), hn::ShiftLeft<8>(units));
    const auto scaled = hn::Add(hn::Mul(numberOfDigits(head), hn::Set(d, 100'000'000)), numberOfDigits(tail));
    return hn::IfThenElse(hn::RebindMask(df, hn::Eq(faults, zero)),
                          hn::Div(hn::ConvertTo(df, hn::BitCast(di, scaled)), hn::Set(df, 1e14)),
                          hn::Set(df, std::numeric_limits<double>::quiet_NaN()));
}

bool readShortDecimals(const char* line, const std::uint32_t* starts, std::span<double> values)
{
    const Words d;
    const hn::RebindToFloat<Words> df;
    constexpr std::size_t batch = 128;
    HWY_ALIGN std::uint64_t heads[batch + 8];
    HWY_ALIGN std::uint64_t tails[batch + 8];
    HWY_ALIGN std::int64_t lengths[batch + 8]; // Negative for a negative number.
    auto unread = hn::FirstN(df, 0);
    for (std::size_t first = 0; first < values.size(); first += batch, starts += batch) {
        const std::size_t count = std::min(batch, values.size() - first);
        for (std::size_t index = 0; index < count; ++index) {
            const char* const field = line + starts[index];
            const auto sign = std::int64_t(*field == '-');
            heads[index] = qFromLittleEndian<std::uint64_t>(field + sign);
            tails[index] = qFromLittleEndian<std::uint64_t>(field + sign + 8);
            lengths[index] = std::int64_t(starts[index + 1] - starts[index] - 1) ^ -sign;
        }
        const hn::RebindToSigned<Words> di;
        hn::StoreU(hn::Zero(d), d, heads + count);
        hn::StoreU(hn::Zero(d), d, tails + count);
        hn::StoreU(hn::Zero(di), di, lengths + count);
        for (std::size_t index = 0; index < count; index += hn::Lanes(d)) {
            const auto signedLength = hn::Load(di, lengths + index);
            const auto negative = hn::BroadcastSignBit(signedLength);
            const auto length = hn::BitCast(d, hn::Add(hn::Xor(signedLength, negative), negative));
            const auto magnitudes = magnitudesOf(hn::Load(d, heads + index), hn::Load(d, tails + index), length);
            const auto wanted = hn::FirstN(df, std::min(count - index, hn::Lanes(d)));
            hn::Store(hn::BitCast(d, hn::CopySignToAbs(magnitudes, hn::BitCast(df, negative))), d, heads + index);
            unread = hn::Or(unread, hn::And(wanted, hn::IsNaN(magnitudes)));
        }
        std::memcpy(values.data() + first, heads, count * sizeof(double));
    }
    return hn::AllFalse(df, unread);
}

} // namespace calltune::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calltune::simd {

HWY_EXPORT(splitLine);
HWY_EXPORT(readShortDecimals);

bool splitLine(const char* line, Dialect dialect, int count, std::uint32_t* starts)
{
    return HWY_DYNAMIC_DISPATCH(splitLine)(line, dialect, count, starts);
}

bool readShortDecimals(const char* line, const std::uint32_t* starts, std::span<double> values)
{
    return HWY_DYNAMIC_DISPATCH(readShortDecimals)(line, starts, values);
}

} // namespace calltune::simd
#endif

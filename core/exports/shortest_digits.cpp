#include "core/exports/shortest_digits.h"

#include <QtEndian>

#include <dragonbox/dragonbox.h>
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <bit>

namespace calltune {
namespace {

/// The digits of a number under 10^8, one a byte, the first in the lowest.
std::uint64_t eightDigits(std::uint64_t number)
{
    const std::uint64_t fours = number / 10'000 | number % 10'000 << 32;
    const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x7F0000007F;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

} // namespace

char* writeShortest(char* out, double value)
{
    if (const bool isUsual = value >= 1e-4 && value < 1; !isUsual)
        return fmt::format_to(out, FMT_COMPILE("{}"), value);

    // A probability is "0." and up to 21 places. All 24 are made without a branch; then the zeros at the end are cut.
    const auto decimal = jkj::dragonbox::to_decimal(value, jkj::dragonbox::policy::sign::ignore,
                                                    jkj::dragonbox::policy::trailing_zero::ignore);
    constexpr std::uint64_t eight = 100'000'000;
    const std::array digits{eightDigits(decimal.significand / (eight * eight)),
                            eightDigits(decimal.significand / eight % eight), eightDigits(decimal.significand % eight)};
    const int lastZeros = std::countl_zero(digits[2]) / 8;
    const int zeros = lastZeros + (lastZeros < 8    ? 0
                                   : digits[1] != 0 ? std::countl_zero(digits[1]) / 8
                                                    : 8 + std::countl_zero(digits[0]) / 8);

    // There are at least 15 places, so whatever the later digits write before the first is covered by "0.".
    const int places = -decimal.exponent;
    char* const end = out + 2 + places;
    constexpr std::uint64_t asText = 0x3030303030303030;
    qToLittleEndian((digits[0] | asText) >> 8 * std::min(7, 24 - places), out + 2);
    qToLittleEndian(digits[1] | asText, end - 16);
    qToLittleEndian(digits[2] | asText, end - 8);
    out[0] = '0';
    out[1] = '.';
    return end - zeros;
}

} // namespace calltune

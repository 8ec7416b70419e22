#pragma once

#include <QtEndian>

#include <bit>
#include <cstdint>

namespace calltune {

/// How far `readShortDecimal` may look ahead.
constexpr std::ptrdiff_t shortDecimalReach = 20;

/// Reads the form that nearly all scores have: a sign if negative, one digit, a point and up to 15 more digits. It
/// takes eight digits at a time and does not branch on their number, which is what slows a general parser on these
/// files. Returns the end of the number, or null for any other form. The value is correctly rounded.
inline const char* readShortDecimal(const char* text, double& value)
{
    constexpr std::uint64_t everyByte = 0x0101010101010101;
    struct Digits {
        std::uint64_t number; ///< As if zeros followed, to eight places.
        int count;
    };
    const auto leadingDigits = [](std::uint64_t bytes) {
        bytes ^= '0' * everyByte;
        const std::uint64_t others = ((bytes + 0x76 * everyByte) | bytes) & (0x80 * everyByte);
        bytes &= ((others & (0 - others)) >> 7) - 1;
        bytes = (bytes * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
        bytes = (bytes * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
        return Digits{bytes * (10'000 * 0x100000000 + 1) >> 32, std::countr_zero(others) / 8};
    };

    const bool negative = *text == '-';
    text += int(negative);
    const auto units = std::uint64_t(text[0] - '0');
    const Digits first = leadingDigits(qFromLittleEndian<std::uint64_t>(text + 2));
    const Digits second =
        leadingDigits(qFromLittleEndian<std::uint64_t>(text + 10) & (0 - std::uint64_t(first.count / 8)));
    const char* const end = text + 2 + first.count + second.count;
    const std::uint64_t scaled = (units * 100'000'000 + first.number) * 10'000'000 + second.number / 10;
    // Both sides of the division must be exact doubles.
    if (units > 9 || text[1] != '.' || second.count == 8 || scaled >> 53 != 0 || (*end | 0x20) == 'e')
        return nullptr;
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(double(std::int64_t(scaled)) / 1e15) |
                                  std::uint64_t(negative) << 63);
    return end;
}

} // namespace calltune

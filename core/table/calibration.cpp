#include "core/table/calibration.h"

#include <bit>
#include <cstdint>
#include <numeric>

namespace calltune {
namespace {

/// Doubles as integers in the same order, so that a bisection ends on neighbouring values.
std::int64_t ordinalOf(double value)
{
    const auto magnitude = std::bit_cast<std::int64_t>(std::abs(value));
    return value < 0 ? -magnitude : magnitude;
}

double fromOrdinal(std::int64_t ordinal)
{
    return std::copysign(std::bit_cast<double>(std::abs(ordinal)), double(ordinal));
}

/// The lowest value above `low`, and at most `high`, for which `reached` holds.
template <typename Reached>
double lowestReaching(double low, double high, const Reached& reached)
{
    std::int64_t below = ordinalOf(low);
    std::int64_t above = ordinalOf(high);
    while (below + 1 < above) {
        const std::int64_t middle = std::midpoint(below, above);
        (reached(fromOrdinal(middle)) ? above : below) = middle;
    }
    return fromOrdinal(above);
}

} // namespace

double Calibration::cut(double threshold) const
{
    const double highest = m_scale == Scale::Logit ? std::numeric_limits<double>::infinity() : 1;
    const auto reaches = [&](double score) { return probability(score) >= threshold; };
    // The formula is right but for rounding, and leaves only the last bits to search.
    const double logit = (logitOf(threshold) - m_shift) / m_slope;
    const double guess = m_scale == Scale::Logit ? logit : probabilityOf(logit);
    const double low = guess - 1e-14 * std::abs(guess);
    const double high = std::min(highest, guess + 1e-14 * std::abs(guess));
    return low < high && reaches(high) && !reaches(low) ? lowestReaching(low, high, reaches)
                                                        : lowestReaching(lowestScore(m_scale), highest, reaches);
}

double Calibration::factorForCut(double score, double threshold) const
{
    if (withFactor(1).probability(score) == threshold)
        return 1;
    return lowestReaching(1e-100, 1e100,
                          [&](double factor) { return withFactor(factor).probability(score) >= threshold; });
}

} // namespace calltune

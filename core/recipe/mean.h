#pragma once

#include "core/table/calibration.h"

namespace calltune {

/// A probability beside its complement, so that one very near 1 keeps its digits: logits 40 and 50 stay apart.
struct Chance {
    double yes = 0;
    double no = 1;

    static Chance of(double score, Scale scale)
    {
        if (scale != Scale::Logit)
            return {score, 1 - score};
        const double lesserOdds = std::exp(-std::abs(score));
        const double greater = 1 / (1 + lesserOdds);
        return score < 0 ? Chance{lesserOdds * greater, greater} : Chance{greater, lesserOdds * greater};
    }

    double score(Scale scale) const { return scale != Scale::Logit ? yes : std::log(yes / no); }

    /// The probability raised to a power.
    Chance power(double exponent) const
    {
        if (yes <= 0.5 || exponent == 0)
            return {std::pow(yes, exponent), 1 - std::pow(yes, exponent)};
        return {std::pow(yes, exponent), -std::expm1(exponent * std::log1p(-no))};
    }

    Chance operator*(Chance other) const { return {yes * other.yes, no + yes * other.no}; }
};

/// A weighted mean of probabilities.
class Mean
{
public:
    void add(Chance chance, double weight = 1)
    {
        m_yes += weight * chance.yes;
        m_no += weight * chance.no;
        m_weight += weight;
    }

    Chance chance() const { return {m_yes / m_weight, m_no / m_weight}; }

private:
    double m_yes = 0;
    double m_no = 0;
    double m_weight = 0;
};

} // namespace calltune

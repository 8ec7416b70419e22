#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace calltune {

enum class Scale {
    Probability,
    Logit,
    Plain ///< Values that are no chances, such as a regression's. Their calibration is always the identity.
};

inline const char* nameOf(Scale scale)
{
    return scale == Scale::Logit ? "logit" : scale == Scale::Plain ? "plain" : "probability";
}

inline double logitOf(double probability)
{
    return probability >= 1 ? std::numeric_limits<double>::infinity() : std::log(probability / (1 - probability));
}

inline double probabilityOf(double logit)
{
    return 1 / (1 + std::exp(-logit));
}

/// The score of a certain absence, which is also what a detection list means by leaving a score out.
inline double lowestScore(Scale scale)
{
    return scale == Scale::Logit ? -std::numeric_limits<double>::infinity() : 0;
}

/// How one class's stored scores become calibrated ones: z' = slope · z + log(factor) on the logits.
/// Every function keeps the order of scores. Probabilities of 0, 1 and above 1 (a boosted file) stay as they are.
class Calibration
{
public:
    explicit Calibration(Scale scale = Scale::Probability, double factor = 1, double slope = 1)
        : m_scale(scale), m_factor(factor), m_shift(std::log(factor)), m_slope(slope)
    {
    }

    Scale scale() const { return m_scale; }
    double factor() const { return m_factor; }
    double slope() const { return m_slope; }
    bool isIdentity() const { return m_factor == 1 && m_slope == 1; }
    Calibration withFactor(double factor) const { return Calibration(m_scale, factor, m_slope); }

    /// The calibrated score in a form that never saturates, for comparing classes of one table: its logit in a table
    /// of logits, its odds in a table of probabilities. The key of `lowestScore` is `lowestScore`.
    double key(double score) const { return keyOfBase(base(score)); }

    /// The part of `key` that does not depend on the factor.
    double base(double score) const
    {
        if (m_scale == Scale::Logit)
            return m_slope * score;
        if (score >= 1)
            return certain * score;
        const double odds = score / (1 - score);
        return m_slope == 1 ? odds : std::min(std::pow(odds, m_slope), nearlyCertain);
    }

    double keyOfBase(double base) const
    {
        if (m_scale == Scale::Logit)
            return base + m_shift;
        return base >= certain ? base : std::min(base * m_factor, nearlyCertain);
    }

    double probability(double score) const
    {
        if (m_scale == Scale::Logit)
            return probabilityOf(key(score));
        return isIdentity() || score >= 1 ? score : 1 / (1 + 1 / key(score));
    }

    double logit(double score) const
    {
        return m_scale == Scale::Logit ? key(score) : m_slope * logitOf(score) + m_shift;
    }

    /// The calibrated score on the scale that it is stored in.
    double calibrated(double score) const { return m_scale == Scale::Logit ? logit(score) : probability(score); }

    /// The lowest stored score whose probability reaches `threshold`, to the last bit, so that comparing stored scores
    /// with it agrees with an exported file. `threshold` lies above 0 and at most at 1.
    double cut(double threshold) const;

    /// The factor at which `threshold` passes exactly the scores from `score` up.
    double factorForCut(double score, double threshold) const;

    bool operator==(const Calibration&) const = default;

private:
    static constexpr double certain = 1e290;
    static constexpr double nearlyCertain = 1e289;

    Scale m_scale;
    double m_factor;
    double m_shift;
    double m_slope;
};

} // namespace calltune

#pragma once

#include "core/fit/difference.h"
#include "core/metrics/truth.h"

#include <optional>

namespace calltune {

/// A detection that someone listened to.
struct Verdict {
    double score = 0; ///< A probability.
    bool isRight = false;
    double weight = 1; ///< One over its chance of being sampled, or any multiple of that.
};

/// The verdicts that labels give on a class: its known cells that have a score, read with a factor of 1.
/// `column` is on the table's rows.
std::vector<Verdict> verdictsOf(const Truth& truth, int classIndex, const ScoreColumn& column);

/// The chance that a detection is right, as a logistic function of its logit (Wood and Kahl 2024).
class PrecisionCurve
{
public:
    /// The fewest right verdicts, and wrong ones, that give a curve.
    static constexpr int leastVerdicts = 5;

    static std::optional<PrecisionCurve> fit(std::span<const Verdict> verdicts);

    /// Whether higher scores are more often right. Only then is there a score for a chance.
    bool rises() const { return m_slope > 0; }
    double chanceAt(double score) const;
    Interval chanceIntervalAt(double score) const;
    /// The score at which the chance reaches `precision`.
    double scoreFor(double precision) const;
    /// The scores whose interval holds `precision`: from 0 to 1 if the verdicts leave the slope in doubt.
    Interval scoreIntervalFor(double precision) const;

private:
    PrecisionCurve() = default;

    double m_intercept = 0;
    double m_slope = 0;
    double m_interceptVariance = 0;
    double m_slopeVariance = 0;
    double m_covariance = 0;
};

/// What one class's verdicts say of its threshold.
struct ClassThreshold {
    int rightCount = 0;
    int wrongCount = 0;
    std::optional<PrecisionCurve> curve;
    std::optional<double> threshold; ///< A probability before the class's factor.
    Interval interval;
    /// What to review next, or why the threshold is in doubt. Empty if all is well.
    QString advice;
};

/// `floor` is the lowest probability that a detection list holds; no threshold lies under it.
ClassThreshold thresholdForPrecision(std::span<const Verdict> verdicts, double precision, double floor = 0);

} // namespace calltune

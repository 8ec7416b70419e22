#include "core/fit/precision_curve.h"

#include "core/fit/known_cells.h"

#include <Eigen/LU>

namespace calltune {
namespace {

/// Standard errors on each side of a 95% interval.
constexpr double errorsFor95 = 1.959964;

/// Scores that were rounded to 0 or 1 get a logit too.
double finiteLogit(double score)
{
    return logitOf(std::clamp(score, 1e-6, 1 - 1e-6));
}

QString adviceOnFewVerdicts(int rightCount, int wrongCount)
{
    constexpr int least = PrecisionCurve::leastVerdicts;
    const char* where = rightCount >= least   ? "with lower scores"
                        : wrongCount >= least ? "with higher scores"
                                              : "across all scores";
    return QString("%1 right and %2 wrong, and a threshold takes %3 of each. Review more detections %4.")
        .arg(rightCount)
        .arg(wrongCount)
        .arg(least)
        .arg(where);
}

/// The curve is a model, and the verdicts at its top end can belie it.
QString doubtFromPassed(std::span<const Verdict> verdicts, double threshold, double precision)
{
    int count = 0;
    int rightCount = 0;
    double weight = 0;
    double rightWeight = 0;
    for (const Verdict& verdict : verdicts) {
        if (verdict.score >= threshold) {
            ++count;
            rightCount += int(verdict.isRight);
            weight += verdict.weight;
            rightWeight += verdict.isRight ? verdict.weight : 0;
        }
    }
    return rightWeight >= precision * weight
               ? QString()
               : QString("Of the %1 reviewed that reach the threshold, only %2 right. Review more above it.")
                     .arg(count)
                     .arg(rightCount == 1 ? "1 is" : QString("%1 are").arg(rightCount));
}

} // namespace

std::vector<Verdict> verdictsOf(const Truth& truth, int classIndex, const ScoreColumn& column)
{
    const Calibration plain = column.calibration.withFactor(1);
    std::vector<Verdict> verdicts;
    forEachKnownCell(
        truth, classIndex, *truth.select(column, classIndex).data, [&](int row, double score, bool isPresent) {
            verdicts.push_back({plain.probability(score), isPresent, truth.classes()[classIndex].weightAt(row)});
        });
    return verdicts;
}

std::optional<PrecisionCurve> PrecisionCurve::fit(std::span<const Verdict> verdicts)
{
    const auto count = std::ssize(verdicts);
    const auto rightCount = std::ranges::count_if(verdicts, &Verdict::isRight);
    if (std::min(rightCount, count - rightCount) < leastVerdicts)
        return {};
    Eigen::MatrixX2d inputs(count, 2);
    Eigen::ArrayXd right(count);
    Eigen::ArrayXd weights(count);
    for (Eigen::Index index = 0; index < count; ++index) {
        inputs.row(index) << 1, finiteLogit(verdicts[index].score);
        right[index] = double(verdicts[index].isRight);
        weights[index] = verdicts[index].weight;
    }
    weights /= weights.mean();

    // A faint prior keeps the slope finite where one score parts all right verdicts from all wrong ones.
    const Eigen::Matrix2d prior = Eigen::Vector2d(1e-6, 1e-2).asDiagonal();
    const auto outerSum = [&](const Eigen::ArrayXd& terms) -> Eigen::Matrix2d {
        return inputs.transpose() * terms.matrix().asDiagonal() * inputs + prior;
    };
    Eigen::Vector2d line = Eigen::Vector2d::Zero();
    Eigen::ArrayXd variances;
    for (int step = 0; step < 200; ++step) {
        const Eigen::ArrayXd chances = (inputs * line).array().logistic();
        variances = chances * (1 - chances);
        const Eigen::Vector2d change = outerSum(weights * variances).inverse() *
                                       (inputs.transpose() * (weights * (right - chances)).matrix() - prior * line);
        line += change / std::max(1.0, change.norm() / 2);
        if (change.norm() < 1e-10)
            break;
    }

    // Weights are chances of being sampled and not counts of verdicts, so the variance takes the sandwich form.
    const Eigen::Matrix2d bread = outerSum(weights * variances).inverse();
    const Eigen::Matrix2d covariance = bread * outerSum(weights.square() * variances) * bread;
    PrecisionCurve curve;
    curve.m_intercept = line[0];
    curve.m_slope = line[1];
    curve.m_interceptVariance = covariance(0, 0);
    curve.m_slopeVariance = covariance(1, 1);
    curve.m_covariance = covariance(0, 1);
    return curve;
}

double PrecisionCurve::chanceAt(double score) const
{
    return probabilityOf(m_intercept + m_slope * finiteLogit(score));
}

Interval PrecisionCurve::chanceIntervalAt(double score) const
{
    const double logit = finiteLogit(score);
    const double centre = m_intercept + m_slope * logit;
    const double margin =
        errorsFor95 * std::sqrt(m_interceptVariance + logit * (2 * m_covariance + logit * m_slopeVariance));
    return {probabilityOf(centre - margin), probabilityOf(centre + margin)};
}

double PrecisionCurve::scoreFor(double precision) const
{
    return probabilityOf((logitOf(precision) - m_intercept) / m_slope);
}

Interval PrecisionCurve::scoreIntervalFor(double precision) const
{
    // Fieller's interval: the edges of the curve's band meet the precision at the roots of a quadratic.
    constexpr double squared = errorsFor95 * errorsFor95;
    const double gap = m_intercept - logitOf(precision);
    const double a = m_slope * m_slope - squared * m_slopeVariance;
    const double b = gap * m_slope - squared * m_covariance;
    const double c = gap * gap - squared * m_interceptVariance;
    if (a <= 0)
        return {0, 1};
    const double root = std::sqrt(b * b - a * c);
    return {probabilityOf((-b - root) / a), probabilityOf((-b + root) / a)};
}

ClassThreshold thresholdForPrecision(std::span<const Verdict> verdicts, double precision, double floor)
{
    const auto rightCount = int(std::ranges::count_if(verdicts, &Verdict::isRight));
    ClassThreshold found{rightCount, int(verdicts.size()) - rightCount, PrecisionCurve::fit(verdicts)};
    if (!found.curve) {
        found.advice = adviceOnFewVerdicts(found.rightCount, found.wrongCount);
    } else if (!found.curve->rises()) {
        found.advice = "Higher scores are not more often right. Review more detections across all scores.";
    } else if (const double score = found.curve->scoreFor(precision); score > 1 - 1e-6) {
        found.advice =
            "No score reaches this precision. Ask for less, or review more detections with the highest scores.";
    } else {
        const Interval interval = found.curve->scoreIntervalFor(precision);
        found.threshold = std::max({score, floor, 1e-6});
        found.interval = {std::max(interval.low, floor), std::max(interval.high, *found.threshold)};
        const auto [lowest, highest] = std::ranges::minmax(verdicts, {}, &Verdict::score);
        if (const QString doubt = doubtFromPassed(verdicts, *found.threshold, precision); !doubt.isEmpty())
            found.advice = doubt;
        else if (score < floor)
            found.advice = "The precision is reached already at the list's floor, so the threshold stays there.";
        else if (score < lowest.score || score > highest.score)
            found.advice = "The threshold lies outside the scores that were reviewed. Review detections near it.";
    }
    return found;
}

} // namespace calltune

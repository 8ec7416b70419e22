#include "core/fit/priors.h"

#include "core/base/parallel.h"

#include <Eigen/Core>

namespace calltune {
namespace {

/// Shares are held this far from 0 and 1, where odds end.
constexpr double leastShare = 1e-9;

double oddsOfShare(double share)
{
    const double held = std::clamp(share, leastShare, 1 - leastShare);
    return held / (1 - held);
}

/// A column as the odds against each cell, from which its mean under any factor costs one division a cell.
class ColumnOdds
{
public:
    explicit ColumnOdds(const ScoreColumn& column) : m_against(column.data->size())
    {
        const Calibration plain = column.calibration.withFactor(1);
        std::ranges::transform(column.data->values, m_against.begin(), [&](double score) {
            return plain.scale() == Scale::Logit ? std::exp(-plain.key(score)) : 1 / std::abs(plain.key(score));
        });
    }

    double sumWith(double factor) const { return (factor / (factor + m_against)).sum(); }
    double meanWith(double factor) const { return sumWith(factor) / double(m_against.size()); }
    double countAbove(double odds) const { return double((m_against < 1 / odds).count()); }

private:
    Eigen::ArrayXd m_against;
};

/// The prevalence that the prior's factor reproduces. A tenth of the mean score anchors it, since the plain iteration
/// runs to 0 or 1 on scores that are not calibrated.
double anchoredPrevalence(const ColumnOdds& odds, double trainOdds)
{
    constexpr double anchorWeight = 0.1;
    constexpr int mostSteps = 200;
    const double mean = odds.meanWith(1);
    double prevalence = mean;
    for (int step = 0; step < mostSteps; ++step) {
        const double next =
            (odds.meanWith(oddsOfShare(prevalence) / trainOdds) + anchorWeight * mean) / (1 + anchorWeight);
        if (std::abs(next - std::exchange(prevalence, next)) <= 1e-5 * next)
            break;
    }
    return prevalence;
}

} // namespace

double priorFactor(PriorRule rule, double prevalence, double mean, double trainOdds)
{
    if (rule == PriorRule::Ratio)
        return std::max(prevalence, leastShare) / std::max(mean, leastShare);
    return oddsOfShare(prevalence) / (rule == PriorRule::Prior ? trainOdds : oddsOfShare(mean));
}

std::vector<double> columnMeans(const ScoreTable& table, const Task& task)
{
    std::vector<double> means(table.classCount());
    parallelFor(table.classCount(), [&](qint64 index) {
        task.check();
        means[index] = ColumnOdds(table.columns[index]).sumWith(1) / std::max(1, table.rows->count());
    });
    return means;
}

double matchingFactor(const ScoreColumn& column, double prevalence)
{
    const ColumnOdds odds(column);
    double low = -30;
    double high = 30;
    if (odds.meanWith(std::exp(low)) == odds.meanWith(std::exp(high)))
        return 1;
    while (high - low > 1e-9) {
        const double middle = (low + high) / 2;
        (odds.meanWith(std::exp(middle)) < prevalence ? low : high) = middle;
    }
    return std::exp((low + high) / 2);
}

std::vector<double> estimatePrevalences(const ScoreTable& table, double trainOdds, const Task& task)
{
    std::vector<double> prevalences(table.classCount());
    parallelFor(table.classCount(), [&](qint64 index) {
        task.report("Estimating prevalences", double(index) / table.classCount());
        const ColumnOdds odds(table.columns[index]);
        // Two estimates that err differently meet halfway in log odds. The iteration trusts every score's size; the
        // count of rows that speak for presence trusts only which side they are on.
        const double counted = (odds.countAbove(trainOdds) + 1) / (table.rows->count() + 2);
        const double both = std::sqrt(oddsOfShare(counted) * oddsOfShare(anchoredPrevalence(odds, trainOdds)));
        prevalences[index] = both / (1 + both);
    });
    return prevalences;
}

} // namespace calltune

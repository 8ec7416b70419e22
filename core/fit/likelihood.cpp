#include "core/fit/likelihood.h"

#include "core/base/parallel.h"

#include <Eigen/LU>

namespace calltune {
namespace {

using Eigen::Matrix2d;
using Eigen::Matrix3d;
using Eigen::Vector2d;
using Eigen::Vector3d;

double precisionOfSpread(double spread)
{
    return 1 / std::max(spread * spread, 1e-12);
}

/// The gradient and the curvature of a log likelihood in a line's height and slope.
struct LineTerms {
    Vector2d gradient = Vector2d::Zero();
    Matrix2d curvature = Matrix2d::Zero();

    LineTerms& operator+=(const LineTerms& other)
    {
        gradient += other.gradient;
        curvature += other.curvature;
        return *this;
    }
};

/// A line's departure from its parent's, with a normal prior. Sites hang from classes, and classes from the common
/// line, so a Newton step for the whole tree is one pass up and one down.
class Departure
{
public:
    const Vector2d& value() const { return m_value; }
    /// How much of its height the data decide, and not the prior: from 0 to 1.
    double determination() const { return m_yield(0, 0); }
    double penalty(const Vector2d& precisions) const { return m_value.cwiseAbs2().dot(precisions) / 2; }

    /// Takes the terms of what lies below, and returns what is left for the parent once this has done its part.
    LineTerms absorb(const LineTerms& terms, const Vector2d& precisions)
    {
        const Matrix2d inverse = (terms.curvature + Matrix2d(precisions.asDiagonal())).inverse();
        m_ownStep = inverse * (terms.gradient - precisions.cwiseProduct(m_value));
        m_yield = inverse * terms.curvature;
        return {terms.gradient - terms.curvature * m_ownStep, terms.curvature - terms.curvature * m_yield};
    }

    /// Takes the parent's step, and returns that of the whole line.
    Vector2d plan(const Vector2d& parentStep)
    {
        m_step = m_ownStep - m_yield * parentStep;
        return parentStep + m_step;
    }

    void advance(double share) { m_value += share * m_step; }

private:
    Vector2d m_value = Vector2d::Zero();
    Vector2d m_step = Vector2d::Zero();
    Vector2d m_ownStep = Vector2d::Zero();
    Matrix2d m_yield = Matrix2d::Zero();
};

class HierarchicalFit
{
public:
    HierarchicalFit(const std::vector<ScoreHistogram>& classes, const Spreads& spreads)
        : m_commonPrecisions(precisionOfSpread(30), precisionOfSpread(1), precisionOfSpread(spreads.commonSlope)),
          m_classPrecisions(precisionOfSpread(spreads.classShift), precisionOfSpread(spreads.classSlope)),
          m_sitePrecisions(precisionOfSpread(spreads.siteShift), precisionOfSpread(0))
    {
        Tally meanOfMeans;
        for (const ScoreHistogram& bins : classes) {
            ClassNode& node = m_classes.emplace_back();
            Tally mean;
            for (auto first = bins.begin(); first != bins.end();) {
                const auto last = std::ranges::upper_bound(first, bins.end(), first->site, {}, &ScoreBin::site);
                node.sites.push_back({{first, last}});
                first = last;
            }
            for (const ScoreBin& bin : bins)
                mean += {bin.logit * (bin.present + bin.absent), bin.present + bin.absent};
            node.meanLogit = mean.value();
            meanOfMeans += bins.empty() ? Tally() : Tally{node.meanLogit, 1};
        }
        const double centre = meanOfMeans.denominator > 0 ? meanOfMeans.value() : 0;
        for (ClassNode& node : m_classes) {
            node.meanLogit = node.sites.empty() ? centre : node.meanLogit;
            node.fromCommon << 1, node.meanLogit - centre, node.meanLogit, 0, 0, 1;
        }
        m_common[0] = balancingShift(classes, std::vector<double>(classes.size()));
    }

    LikeliestLines run(double widestSpread, const Task& task)
    {
        LikeliestLines lines{{}, widestSpread};
        for (int round = 0; round < 10; ++round) {
            m_classPrecisions[0] = precisionOfSpread(lines.classShiftSpread);
            converge(task);
            const double spread = std::min(observedSpread(), widestSpread);
            if (spread > 0.95 * lines.classShiftSpread)
                break;
            lines.classShiftSpread = spread;
        }
        for (const ClassNode& node : m_classes) {
            const Vector2d line = lineOf(node);
            lines.byClass.push_back({line[1], line[0] - line[1] * node.meanLogit});
        }
        return lines;
    }

private:
    struct SiteNode {
        std::span<const ScoreBin> bins;
        Departure departure;
    };

    struct ClassNode {
        double meanLogit = 0; ///< Where its line's height is taken.
        Eigen::Matrix<double, 2, 3> fromCommon;
        std::vector<SiteNode> sites;
        Departure departure;
        LineTerms left;
        double cost = 0;
    };

    void converge(const Task& task)
    {
        double cost = measure();
        for (int step = 0; step < 100; ++step) {
            task.check();
            const double longest = plan();
            if (longest < 1e-4)
                break;
            double share = std::min(1.0, 4 / longest);
            advance(share);
            const double before = std::exchange(cost, measure());
            for (; !(cost <= before) && share * longest > 1e-6; cost = measure())
                advance(-(share /= 2));
        }
    }

    /// MacKay's update: the classes' squared departures, over how many of them the data determine. One made-up class
    /// that departs by 1 keeps a few that agree by chance from binding the rest.
    double observedSpread() const
    {
        Tally variance{1, 1};
        for (const ClassNode& node : m_classes)
            variance += {node.departure.value()[0] * node.departure.value()[0], node.departure.determination()};
        return std::sqrt(variance.value());
    }

    Vector2d lineOf(const ClassNode& node) const { return node.fromCommon * m_common + node.departure.value(); }

    void measureClass(ClassNode& node) const
    {
        node.cost = node.departure.penalty(m_classPrecisions);
        LineTerms sum;
        for (SiteNode& site : node.sites) {
            const Vector2d line = lineOf(node) + site.departure.value();
            LineTerms terms;
            for (const ScoreBin& bin : site.bins) {
                const Vector2d input(1, bin.logit - node.meanLogit);
                const double logit = line.dot(input);
                const double smaller = std::exp(-std::abs(logit));
                const double count = bin.present + bin.absent;
                node.cost += count * (std::max(logit, 0.0) + std::log1p(smaller)) - bin.present * logit;
                terms.gradient += (bin.present - count * (logit > 0 ? 1 : smaller) / (1 + smaller)) * input;
                terms.curvature += count * smaller / (1 + smaller) / (1 + smaller) * input * input.transpose();
            }
            node.cost += site.departure.penalty(m_sitePrecisions);
            sum += site.departure.absorb(terms, m_sitePrecisions);
        }
        node.left = node.departure.absorb(sum, m_classPrecisions);
    }

    /// The pass up. Returns minus the log posterior.
    double measure()
    {
        parallelFor(std::ssize(m_classes), [&](qint64 index) { measureClass(m_classes[index]); });
        double cost = (m_common - Vector3d::UnitZ()).cwiseAbs2().dot(m_commonPrecisions) / 2;
        for (const ClassNode& node : m_classes)
            cost += node.cost;
        return cost;
    }

    /// The pass down. Returns the longest step that any line would take.
    double plan()
    {
        Vector3d gradient = m_commonPrecisions.cwiseProduct(Vector3d::UnitZ() - m_common);
        Matrix3d curvature = m_commonPrecisions.asDiagonal();
        for (const ClassNode& node : m_classes) {
            gradient += node.fromCommon.transpose() * node.left.gradient;
            curvature += node.fromCommon.transpose() * node.left.curvature * node.fromCommon;
        }
        m_commonStep = curvature.inverse() * gradient;
        double longest = 0;
        for (ClassNode& node : m_classes) {
            const Vector2d step = node.departure.plan(node.fromCommon * m_commonStep);
            for (SiteNode& site : node.sites)
                longest = std::max(longest, site.departure.plan(step).norm());
        }
        return longest;
    }

    void advance(double share)
    {
        m_common += share * m_commonStep;
        for (ClassNode& node : m_classes) {
            node.departure.advance(share);
            for (SiteNode& site : node.sites)
                site.departure.advance(share);
        }
    }

    Vector3d m_commonPrecisions;
    Vector2d m_classPrecisions;
    Vector2d m_sitePrecisions;
    /// The common shift, what each unit of a class's mean logit adds to it, and the common slope.
    Vector3d m_common = Vector3d::UnitZ();
    Vector3d m_commonStep = Vector3d::Zero();
    std::vector<ClassNode> m_classes;
};

} // namespace

LikeliestLines likeliestLines(const std::vector<ScoreHistogram>& classes, const Spreads& spreads, const Task& task)
{
    return HierarchicalFit(classes, spreads).run(spreads.classShift, task);
}

double balancingShift(const std::vector<ScoreHistogram>& classes, std::span<const double> shifts)
{
    std::vector<std::pair<double, double>> oddsAgainst;
    double present = 0;
    for (std::size_t index = 0; index < classes.size(); ++index) {
        for (const ScoreBin& bin : classes[index]) {
            oddsAgainst.emplace_back(std::exp(-bin.logit - shifts[index]), bin.present + bin.absent);
            present += bin.present;
        }
    }
    if (present == 0)
        return 0;
    double low = -40;
    double high = 40;
    while (high - low > 1e-4) {
        const double middle = (low + high) / 2;
        const double factor = std::exp(middle);
        double expected = 0;
        for (const auto& [odds, count] : oddsAgainst)
            expected += count * factor / (factor + odds);
        (expected < present ? low : high) = middle;
    }
    return (low + high) / 2;
}

} // namespace calltune

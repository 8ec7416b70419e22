#include "core/fit/comparison.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/fit/bootstrap.h"

#include <Eigen/Core>

namespace calltune {
namespace {

Evaluation evaluationOf(const Analysis& analysis, const Metric& metric, const Task& task)
{
    if (analysis.isMeasuring(metric))
        return analysis.evaluation().only(metric);
    return {analysis.table(), analysis.sharedTruth(), analysis.threshold(), {&metric}, task};
}

std::vector<ClassChange> classChanges(const std::array<QStringList, 2>& classes,
                                      const std::array<std::vector<Tally>, 2>& tallies, const Metric& metric,
                                      double before)
{
    QMap<QString, std::array<Tally, 2>> byName;
    for (const int side : {0, 1}) {
        for (int index = 0; index < std::ssize(tallies[side]); ++index)
            byName[classes[side][index]][side] = tallies[side][index];
    }
    Tally after;
    for (const Tally tally : tallies[1])
        after += tally;

    // What a class holds beyond the earlier figure. These surpluses sum to 0 before, and to the whole change after.
    const auto surplus = [&](Tally tally) {
        return (tally.numerator - before * tally.denominator) / after.denominator;
    };
    std::vector<ClassChange> changes;
    for (auto entry = byName.cbegin(); entry != byName.cend(); ++entry) {
        const auto [earlier, later] = *entry;
        if (const double contribution = metric.gain(surplus(earlier), surplus(later)); std::abs(contribution) > 1e-14)
            changes.push_back({entry.key(), earlier.value(), later.value(), contribution});
    }
    std::ranges::sort(changes, {},
                      [](const ClassChange& change) { return std::pair(-change.contribution, change.name); });
    return changes;
}

Column probabilitiesOf(const ScoreColumn& column)
{
    Column probabilities = *column.data;
    for (double& score : probabilities.values)
        score = column.calibration.probability(score);
    return probabilities;
}

/// Rows that a column does not list count as 0. NaN if one of the two is constant.
double columnCorrelation(const Column& a, const Column& b, double rowCount)
{
    if (b.sparse && !a.sparse)
        return columnCorrelation(b, a, rowCount);
    const Eigen::Map<const Eigen::VectorXd> x(a.values.data(), a.size());
    const Eigen::Map<const Eigen::VectorXd> y(b.values.data(), b.size());
    double products = a.sparse ? 0 : x.dot(y);
    if (a.sparse)
        b.visitRows(a.rows, [&](int position, double value) { products += x[position] * value; });
    const auto spreadOf = [&](const auto& values) {
        const double spread = values.squaredNorm() - values.sum() * values.sum() / rowCount;
        return spread > 1e-10 * values.squaredNorm() ? spread : std::nan("");
    };
    return (products - x.sum() * y.sum() / rowCount) / std::sqrt(spreadOf(x)) / std::sqrt(spreadOf(y));
}

} // namespace

Comparison compare(const Analysis& before, const Analysis& after, const Metric& metric, quint64 seed, const Task& task)
{
    const QMap<QString, QString> recordings = scoredRecordings(*before.table().rows, before.truth());
    const QMap<QString, QString> others = scoredRecordings(*after.table().rows, after.truth());
    if (recordings != others) {
        QStringList odd;
        std::ranges::set_symmetric_difference(recordings, others, std::back_inserter(odd));
        throw Error(QString("A comparison needs the same labelled recordings on both sides, and only one has %1. Keep "
                            "those that both have (--only).")
                        .arg(someOf(odd)));
    }
    if (recordings.isEmpty())
        throw Error("A comparison needs labels, and no row has any.");

    const Bootstrap bootstrap(recordings, seed);
    std::array<std::vector<double>, 2> values;
    std::array<std::vector<Tally>, 2> tallies;
    for (const int side : {0, 1}) {
        task.report("Comparing", side / 2.0);
        const Analysis& analysis = side == 0 ? before : after;
        const Evaluation evaluation = evaluationOf(analysis, metric, task.quiet());
        values[side] =
            bootstrap.values(evaluation.scored(), *analysis.table().rows, metric, task, evaluation.rowMetric(metric));
        tallies[side] = evaluation.classTallies(metric);
    }
    const Difference difference = bootstrap.difference(values[0], values[1], metric);
    return {difference,
            classChanges({before.table().classes, after.table().classes}, tallies, metric, difference.before)};
}

double correlation(const ScoreTable& a, const ScoreTable& b, const Task& task)
{
    if (*a.rows != *b.rows)
        return std::nan("");
    QHash<QString, int> indexInB;
    for (int index = 0; index < b.classCount(); ++index)
        indexInB.insert(b.classes[index], index);
    std::vector<double> byClass(a.classCount(), std::nan(""));
    parallelFor(a.classCount(), [&](qint64 index) {
        task.check();
        if (const int other = indexInB.value(a.classes[index], -1); other >= 0)
            byClass[index] = columnCorrelation(probabilitiesOf(a.columns[index]), probabilitiesOf(b.columns[other]),
                                               a.rows->count());
    });
    Tally mean;
    for (const double value : byClass)
        mean += std::isnan(value) ? Tally() : Tally{value, 1};
    return mean.value();
}

TradeOffs bestTradeOffs(std::span<const TimedScore> entries, const Metric& metric, double scorePerMinute)
{
    const auto merit = [&](int index) { return metric.gain(0, entries[index].score); };
    const auto rank = [&](int index) { return std::pair(entries[index].minutes, -merit(index)); };
    std::vector<int> order;
    for (int index = 0; index < std::ssize(entries); ++index) {
        if (!std::isnan(entries[index].score) && !std::isnan(entries[index].minutes))
            order.push_back(index);
    }
    std::ranges::sort(order, {}, [&](int index) { return std::pair(rank(index), index); });

    TradeOffs found;
    for (const int index : order) {
        if (found.frontier.empty() || merit(index) > merit(found.frontier.back()) ||
            rank(index) == rank(found.frontier.back()))
            found.frontier.push_back(index);
    }
    if (!found.frontier.empty())
        found.best = std::ranges::max(
            found.frontier, {}, [&](int index) { return merit(index) - scorePerMinute * entries[index].minutes; });
    return found;
}

} // namespace calltune

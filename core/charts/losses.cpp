#include "core/charts/losses.h"

#include "core/charts/examples.h"

namespace calltune {
namespace {

/// Present cells by ascending row, with their calibrated keys.
struct PresentKeys {
    std::vector<int> rows;
    std::vector<int> classes;
    std::vector<double> keys;

    /// Of the classes from `first` up to, and without, `end`.
    PresentKeys(const Scored& scored, int first, int end)
    {
        std::vector<std::tuple<int, int, double>> cells;
        for (int index = first; index < end; ++index) {
            const ScoreColumn& column = scored.columns[index];
            for (const int row : scored.truth->classes()[index].present)
                cells.emplace_back(row, index, column.calibration.key(column.scoreAt(row)));
        }
        std::ranges::sort(cells);
        for (const auto& [row, classIndex, key] : cells) {
            rows.push_back(row);
            classes.push_back(classIndex);
            keys.push_back(key);
        }
    }

    /// Calls `visit(cell, rivalScore)` for each cell that the rival outranks.
    template <typename Visit>
    void forEachOutranked(const Scored& scored, int rival, const Visit& visit) const
    {
        const ScoreColumn& column = scored.columns[rival];
        const std::vector<int>& present = scored.truth->classes()[rival].present;
        column.data->visitRows(rows, [&](int cell, double score) {
            if (column.calibration.key(score) > keys[cell] && !std::ranges::binary_search(present, rows[cell]))
                visit(cell, score);
        });
    }
};

} // namespace

std::vector<std::vector<Rival>> rivalsOfClasses(const Scored& scored, int most, const Task& task)
{
    const auto classCount = int(scored.columns.size());
    const PresentKeys present(scored, 0, classCount);
    std::vector<std::vector<Rival>> rivals(classCount);
    std::vector<int> counts(classCount);
    for (int rival = 0; rival < classCount; ++rival) {
        task.check();
        std::vector<int> outranked;
        present.forEachOutranked(scored, rival, [&](int cell, double) {
            if (counts[present.classes[cell]]++ == 0)
                outranked.push_back(present.classes[cell]);
        });
        for (const int index : outranked) {
            std::vector<Rival>& best = rivals[index];
            const int count = std::exchange(counts[index], 0);
            best.insert(std::ranges::upper_bound(best, count, std::greater(), &Rival::rowCount), {rival, count});
            best.resize(std::min<std::size_t>(best.size(), most));
        }
    }
    return rivals;
}

std::vector<int> outrankedRows(const Scored& scored, int classIndex, std::optional<int> rival)
{
    const PresentKeys present(scored, classIndex, classIndex + 1);
    std::vector<double> highest(present.rows.size(), -1);
    for (int other = rival.value_or(0); other < (rival ? *rival + 1 : std::ssize(scored.columns)); ++other) {
        present.forEachOutranked(scored, other, [&](int cell, double score) {
            highest[cell] = std::max(highest[cell], scored.columns[other].calibration.probability(score));
        });
    }
    std::vector<std::pair<double, int>> gaps;
    for (std::size_t cell = 0; cell < highest.size(); ++cell) {
        if (const int row = present.rows[cell]; highest[cell] >= 0)
            gaps.emplace_back(highest[cell] - scored.columns[classIndex].probabilityAt(row), row);
    }
    return rowsOfHighest(std::move(gaps), int(highest.size()));
}

std::vector<double> lossesByClass(std::span<const Tally> tallies, const Metric& metric)
{
    Tally whole;
    for (const Tally tally : tallies)
        whole += tally;
    std::vector<double> losses;
    for (const Tally tally : tallies) {
        const double lost = metric.is(Metric::LowerIsBetter) ? tally.numerator : tally.denominator - tally.numerator;
        losses.push_back(whole.denominator > 0 ? lost / whole.denominator : 0);
    }
    return losses;
}

} // namespace calltune

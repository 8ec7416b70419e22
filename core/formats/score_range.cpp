#include "core/formats/score_range.h"

#include "core/base/parallel.h"
#include "core/table/scores_simd.h"

#include <QLocale>

namespace calltune {
namespace {

struct ColumnRange {
    const ScoreSheet* source;
    const SheetColumn* column;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();

    void measure()
    {
        if (source->isWide()) {
            std::tie(lowest, highest) = simd::extremesOf(column->numbers);
            return;
        }
        double low = lowest;
        double high = highest;
        for (std::size_t row = 0; row < column->numbers.size(); ++row) {
            if (source->classes[row] >= 0) {
                low = std::min(low, column->numbers[row]);
                high = std::max(high, column->numbers[row]);
            }
        }
        lowest = low;
        highest = high;
    }

    Error errorAt(double score, const QString& problem) const
    {
        const auto row = int(std::ranges::find(column->numbers, score) - column->numbers.begin());
        return source->sheet().errorAt(row, *column,
                                       QString::number(score, 'g', QLocale::FloatingPointShortest) + problem);
    }
};

} // namespace

ScoreRange scoreRangeOf(std::span<const ScoreSheet> sheets, std::optional<Scale> stated)
{
    std::vector<ColumnRange> ranges;
    for (const ScoreSheet& source : sheets) {
        const std::vector<SheetColumn>& columns = source.sheet().columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            if (columns[index].numeric && (!source.isWide() || source.classes[index] >= 0))
                ranges.push_back({&source, &columns[index]});
        }
    }
    parallelFor(std::ssize(ranges), [&](qint64 index) { ranges[index].measure(); });

    const ColumnRange low = std::ranges::min(ranges, {}, &ColumnRange::lowest);
    const ColumnRange high = std::ranges::max(ranges, {}, &ColumnRange::highest);
    const bool saysLogits = low.column->name.startsWith("logit", Qt::CaseInsensitive);
    if (stated.value_or(low.lowest < 0 || saysLogits ? Scale::Logit : Scale::Probability) == Scale::Logit)
        return {Scale::Logit, low.lowest};
    if (low.lowest < 0)
        throw low.errorAt(low.lowest, " is negative, so it is no probability. Give --scale logit.");
    if (high.highest > 1 && !stated) {
        throw high.errorAt(
            high.highest, " is above 1 and no score is negative, so these may be logits or boosted probabilities. Give "
                          "--scale logit or --scale probability, or --ignore-class for a column that is no class.");
    }
    if (high.highest > 1e15)
        throw high.errorAt(high.highest, " is no probability.");
    return {Scale::Probability, low.lowest};
}

} // namespace calltune

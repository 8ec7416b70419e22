#include "core/base/error.h"
#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

#include <QJsonArray>

#include <numeric>

namespace calltune {
namespace {

/// For each row, the rows under the kernel's taps.
struct Taps {
    std::vector<int> rows;
    std::vector<RowRange> reach;
};

Taps tapsOf(const Rows& rows, int tapCount, double spacingSeconds)
{
    Taps taps{std::vector<int>(std::size_t(rows.count()) * tapCount), std::vector<RowRange>(rows.count())};
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        const RowRange all = rows.of(recording);
        const auto startOf = [&](int row) { return rows.span(recording, row).start; };
        for (int tap = 0; tap < tapCount; ++tap) {
            // The nearest window stands in, past an edge and in a gap.
            const int offset = tap - tapCount / 2;
            int nearest = all.begin;
            for (int row = all.begin; row < all.end; ++row) {
                const double wanted = startOf(row) + offset * spacingSeconds;
                const double towardRow = offset < 0 ? timeTolerance : -timeTolerance;
                while (nearest + 1 < all.end && (startOf(nearest) + startOf(nearest + 1)) / 2 < wanted + towardRow)
                    ++nearest;
                taps.rows[std::size_t(row) * tapCount + tap] = offset == 0 ? row : nearest;
            }
        }
    }
    for (int row = 0; row < rows.count(); ++row) {
        const auto [first, last] =
            std::ranges::minmax(std::span(taps.rows).subspan(std::size_t(row) * tapCount, tapCount));
        taps.reach[row] = {first, last + 1};
    }
    return taps;
}

/// The usual case, in which a tap needs neither a search nor a conversion.
ColumnPtr smoothProbabilities(std::span<const double> scores, std::span<const int> tapRows,
                              std::span<const double> weights)
{
    Column result{std::vector<double>(scores.size())};
    auto source = tapRows.begin();
    for (double& value : result.values) {
        Mean mean;
        for (const double weight : weights)
            mean.add(Chance::of(scores[*source++], Scale::Probability), weight);
        value = mean.chance().yes;
    }
    return share(std::move(result));
}

Stage bindSmooth(const Step& step, const ScoreTable& table)
{
    const std::vector<double> weights = step.numbers("weights");
    if (weights.size() % 2 == 0 || std::reduce(weights.begin(), weights.end()) <= 0)
        throw Error("Smoothing needs an odd number of weights, not all 0, with the window's own in the middle.");
    if (table.rows->timing() == Rows::Timing::Whole)
        return Stage::identity(table);
    if (step["spacing"].isDouble())
        requireTimes(table, "Smoothing with a spacing in seconds");

    const auto taps = std::make_shared<const Taps>(
        tapsOf(*table.rows, int(weights.size()), step["spacing"].toDouble(table.rows->hopSeconds())));
    const auto apply = [=, scale = table.scale](const ColumnPtr& column, int) {
        if (!column->sparse && scale == Scale::Probability)
            return smoothProbabilities(column->values, taps->rows, weights);
        std::vector<Chance> chances(column->size());
        std::ranges::transform(column->values, chances.begin(), [&](double score) { return Chance::of(score, scale); });
        return reduceGroups(*column, taps->reach, lowestScore(scale), [&](int row, RowRange) {
            Mean mean;
            for (std::size_t tap = 0; tap < weights.size(); ++tap) {
                const int source = taps->rows[row * weights.size() + tap];
                const RowRange listed = column->positions({source, source + 1});
                mean.add(listed.size() > 0 ? chances[listed.begin] : Chance(), weights[tap]);
            }
            return mean.chance().score(scale);
        });
    };
    return {table.rows, table.scale, apply};
}

} // namespace

const StepType smoothStep{"smooth",
                          "Smooth",
                          "Replaces each window by a weighted mean of it and its neighbours in the same recording.",
                          {{.name = "weights",
                            .title = "Weights",
                            .kind = Field::Kind::Numbers,
                            .fallback = QJsonArray{0.25, 0.5, 0.25},
                            .highest = 1e9,
                            .required = true},
                           {"spacing", "Spacing (s)", Field::Kind::Number, QJsonValue::Undefined, 0.001, 1e7}},
                          bindSmooth};

} // namespace calltune

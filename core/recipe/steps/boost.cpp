#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindBoost(const Step& step, const ScoreTable& table)
{
    const auto apply = [rows = table.rows, plain = Calibration(table.scale), whenMax = step.number("when_max"),
                        times = step.number("times")](const ColumnPtr& column, int) {
        return changeByRecording(*column, *rows, [&](std::span<double> scores, int) {
            const bool boosts = plain.probability(std::ranges::max(scores)) >= whenMax;
            for (double& score : scores)
                score = boosts ? std::min(1.0, plain.probability(score) * times) : plain.probability(score);
        });
    };
    return {table.rows, Scale::Probability, apply};
}

} // namespace

const StepType boostStep{
    "boost",
    "Recording boost",
    "Where a species is confident anywhere in a recording, multiplies all its scores there, up to 1.",
    {{"when_max", "When the highest is", Field::Kind::Number, 0.7, 0, 1},
     {"times", "Multiply by", Field::Kind::Number, 1.3, leastPositive, 1e9}},
    bindBoost};

} // namespace calltune

#include "core/base/error.h"
#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindClip(const Step& step, const ScoreTable& table)
{
    const double lowest = step.number("min");
    const double highest = step.number("max");
    if (lowest > highest)
        throw Error(R"(In the step "clip", "min" lies above "max".)");
    if (lowest > 0)
        requireDense(table, "A lower clip");
    const auto apply = [=, plain = Calibration(table.scale)](const ColumnPtr& column, int) {
        return changeEach(*column, [&](double score) { return std::clamp(plain.probability(score), lowest, highest); });
    };
    return {table.rows, Scale::Probability, apply};
}

} // namespace

const StepType clipStep{
    "clip",
    "Clip",
    "Bounds the probabilities, which caps what a confident mistake costs in log loss.",
    {{"min", "Lowest", Field::Kind::Number, 0, 0, 1}, {"max", "Highest", Field::Kind::Number, 1, 0, 1}},
    bindClip};

} // namespace calltune

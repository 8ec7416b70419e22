#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindOdds(const Step& step, const ScoreTable& table)
{
    const auto apply = [factors = step.byClass("factors", table.classes, 1),
                        slopes = step.byClass("slopes", table.classes, 1),
                        scale = table.scale](const ColumnPtr& column, int index) {
        return ScoreColumn{column, Calibration(scale, factors[index], slopes[index])}.calibrated();
    };
    return {table.rows, table.scale, apply, true};
}

} // namespace

const StepType oddsStep{"odds",
                        "Factors",
                        "Multiplies each species' odds by its factor, after scaling its logits by its slope. The "
                        "sliders edit the last such step.",
                        {{"factors", "Factors", Field::Kind::ByClass, QJsonObject(), leastPositive, mostFinite},
                         {"slopes", "Slopes", Field::Kind::ByClass, QJsonObject(), leastPositive, mostFinite}},
                        bindOdds};

} // namespace calltune

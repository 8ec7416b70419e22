#include "core/base/error.h"
#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindClip(const Step& step, const ScoreTable& table)
{
    const bool isPlain = table.scale == Scale::Plain;
    const double lowest = step["min"].toDouble(isPlain ? -mostFinite : 0);
    const double highest = step["max"].toDouble(isPlain ? mostFinite : 1);
    if (!isPlain && (std::min(lowest, highest) < 0 || std::max(lowest, highest) > 1))
        throw Error(R"(In the step "clip", "min" and "max" bound probabilities, and must be numbers from 0 to 1.)");
    if (lowest > highest)
        throw Error(R"(In the step "clip", "min" lies above "max".)");
    if (lowest > 0)
        requireDense(table, "A lower clip");
    const auto apply = [=, plain = Calibration(table.scale)](const ColumnPtr& column, int) {
        return changeEach(*column, [&](double score) { return std::clamp(plain.probability(score), lowest, highest); });
    };
    return {table.rows, isPlain ? Scale::Plain : Scale::Probability, apply};
}

} // namespace

const StepType clipStep{"clip",
                        "Clip",
                        "Bounds the scores, which caps what a confident mistake costs.",
                        {{"min", "Lowest", Field::Kind::Number, QJsonValue::Undefined, -mostFinite, mostFinite},
                         {"max", "Highest", Field::Kind::Number, QJsonValue::Undefined, -mostFinite, mostFinite}},
                        bindClip};

} // namespace calltune

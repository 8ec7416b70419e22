#include "core/recipe/groups.h"
#include "core/tasks/regression/regression.h"

namespace calltune::regression {
namespace {

constexpr double mostSetting = 1e30;

Stage bindAffine(const Step& step, const ScoreTable& table)
{
    const auto apply = [scales = step.byClass("scales", table.classes, 1),
                        offsets = step.byClass("offsets", table.classes, 0)](const ColumnPtr& column, int index) {
        return changeEach(*column, [&](double value) { return scales[index] * value + offsets[index]; });
    };
    return {table.rows, table.scale, apply};
}

Stage bindRound(const Step& step, const ScoreTable& table)
{
    // Dividing by a power of ten makes three steps of 0.1 the double that 0.3 is. Ties go to the even multiple, as in
    // NumPy, and adding 0 drops the sign of -0.
    const double grid = step.number("to");
    double power = 1;
    while (power < 1e12 && std::nearbyint(grid * power) / power != grid)
        power *= 10;
    const double whole = power < 1e12 ? std::nearbyint(grid * power) : grid * power;
    const auto apply = [=](const ColumnPtr& column, int) {
        return changeEach(*column, [&](double value) { return std::nearbyint(value / grid) * whole / power + 0.0; });
    };
    return {table.rows, table.scale, apply};
}

} // namespace

const StepType affineStep{"affine",
                          "Scale and offset",
                          "Multiplies each target by its scale, and adds its offset.",
                          {{"scales", "Scales", Field::Kind::ByClass, QJsonObject(), -mostSetting, mostSetting},
                           {"offsets", "Offsets", Field::Kind::ByClass, QJsonObject(), -mostSetting, mostSetting}},
                          bindAffine};
const StepType roundStep{"round",
                         "Round",
                         "Rounds to the nearest multiple. A squared error nearly always grows by it.",
                         {{.name = "to",
                           .title = "To a multiple of",
                           .kind = Field::Kind::Number,
                           .fallback = 1,
                           .lowest = 1 / mostSetting,
                           .highest = mostSetting,
                           .required = true}},
                         bindRound};

} // namespace calltune::regression

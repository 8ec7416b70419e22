#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindNormalize(const Step& /*step*/, const ScoreTable& table)
{
    requireDense(table, "Normalising");
    const auto apply = [plain = Calibration(table.scale)](const ColumnPtr& column, int) {
        double lowest = mostFinite;
        double highest = -mostFinite;
        for (const double score : column->values) {
            if (std::isfinite(score)) {
                lowest = std::min(lowest, score);
                highest = std::max(highest, score);
            }
        }
        return changeEach(*column, [&](double score) {
            return lowest < highest ? std::clamp((score - lowest) / (highest - lowest), 0.0, 1.0)
                                    : plain.probability(score);
        });
    };
    return {table.rows, Scale::Probability, apply, true};
}

} // namespace

const StepType normalizeStep{"normalize",
                             "Normalise",
                             "Stretches each species' range of scores onto 0 to 1. A constant column is left alone.",
                             {},
                             bindNormalize};

} // namespace calltune

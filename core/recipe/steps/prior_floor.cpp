#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindPriorFloor(const Step& step, const ScoreTable& table)
{
    requireDense(table, "The prior floor");
    const auto apply = [plain = Calibration(table.scale), below = step.number("below"),
                        priors = step.byClass("priors", table.classes, -1)](const ColumnPtr& column, int index) {
        return changeEach(*column, [&](double score) {
            const double probability = plain.probability(score);
            return probability < below && priors[index] >= 0 ? priors[index] : probability;
        });
    };
    return {table.rows, Scale::Probability, apply};
}

} // namespace

const StepType priorFloorStep{
    "prior-floor",
    "Prior floor",
    "Replaces low scores by the species' prior, so that among unheard species the common ones rank first.",
    {{"below", "Replace below", Field::Kind::Number, 0.01, 0, 1},
     {"priors", "Priors", Field::Kind::ByClass, QJsonObject(), 0, 1}},
    bindPriorFloor};

} // namespace calltune

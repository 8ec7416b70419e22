#include "core/fit/recipe_edits.h"

#include "core/base/text.h"
#include "core/recipe/ready_recipes.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

/// Values of 1 are the default, and are dropped.
QJsonObject mergedByClass(QJsonObject table, const ClassValues& values)
{
    for (auto entry = values.begin(); entry != values.end(); ++entry) {
        if (*entry == 1)
            table.remove(entry.key());
        else
            table.insert(entry.key(), *entry);
    }
    return table;
}

} // namespace

Recipe withFactors(Recipe recipe, const ClassValues& factors)
{
    recipe.setFactors(mergedByClass(recipe.factors(), factors));
    return recipe;
}

Recipe withSlopes(Recipe recipe, const ClassValues& slopes)
{
    const QJsonObject before =
        recipe.sliderStep() < 0 ? QJsonObject() : recipe.steps[recipe.sliderStep()]["slopes"].toObject();
    const QJsonObject after = mergedByClass(before, slopes);
    return after == before ? recipe : withStep(recipe, oddsStep, {{"slopes", after}});
}

Recipe withStep(Recipe recipe, const StepType& type, const QJsonObject& fields)
{
    if (recipe.lastStep(type) < 0)
        addSteps(recipe, {Step{&type}});
    const int index = recipe.lastStep(type);
    for (auto field = fields.begin(); field != fields.end(); ++field)
        recipe.steps[index].fields.insert(field.key(), *field);
    return recipe;
}

double tidyNumber(double value)
{
    return roundedToDigits(value, 4);
}

} // namespace calltune

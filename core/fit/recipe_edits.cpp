#include "core/fit/recipe_edits.h"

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
    qsizetype index = recipe.lastStep(type);
    if (index < 0) {
        const bool goesLast = &type == &clipStep || recipe.sliderStep() < 0;
        index = &type == &blendStep ? 0 : goesLast ? recipe.steps.size() : recipe.sliderStep();
        recipe.steps.insert(index, Step{&type});
    }
    for (auto field = fields.begin(); field != fields.end(); ++field)
        recipe.steps[index].fields.insert(field.key(), *field);
    return recipe;
}

double tidyNumber(double value)
{
    return QString::number(value, 'g', 4).toDouble();
}

} // namespace calltune

#include "core/recipe/ready_recipes.h"

#include "core/recipe/step_types.h"

#include <QJsonArray>

namespace calltune {

const QList<ReadyRecipe>& readyRecipes()
{
    const auto smooth = [](const QJsonArray& weights) { return Step{&smoothStep, {{"weights", weights}}}; };
    static const QList<ReadyRecipe> all{
        {"Whole recordings",
         "One row a recording, with each species' highest score.",
         {{&poolStep, {{"method", "max"}}}}},
        {"Shifted windows",
         "Pools frames to 5 s windows every 2.5 s, smooths each with its two half-overlapping neighbours, and keeps "
         "every other one.",
         {{&poolStep, {{"method", "lse"}, {"window", 5}, {"hop", 2.5}}},
          smooth({0.25, 0.5, 0.25}),
          {&thinStep, {{"hop", 5}}}}},
        {"Recording boost ×1.3",
         "Raises a species throughout a recording in which it is confident once.",
         {{&boostStep, {{"when_max", 0.7}, {"times", 1.3}}}}},
        {"Average and clip",
         "The mean of the runs, held within 0.01 and 0.99.",
         {{&blendStep, {{"method", "mean"}}}, {&clipStep, {{"min", 0.01}, {"max", 0.99}}}}},
        {"Smooth 0.2 / 0.6 / 0.2", "A common BirdCLEF kernel over three windows.", {smooth({0.2, 0.6, 0.2})}},
        {"Smooth 0.1 / 0.2 / 0.4 / 0.2 / 0.1",
         "A common BirdCLEF kernel over five windows.",
         {smooth({0.1, 0.2, 0.4, 0.2, 0.1})}},
    };
    return all;
}

int addSteps(Recipe& recipe, const QList<Step>& steps)
{
    auto first = int(recipe.steps.size());
    for (const Step& step : steps) {
        int position = recipe.sliderStep() < 0 ? int(recipe.steps.size()) : recipe.sliderStep();
        if (step.type == &blendStep) {
            recipe.steps.removeIf([](const Step& other) { return other.type == &blendStep; });
            position = 0;
        } else if (step.type == &clipStep || step.type == &priorFloorStep || step.type == &oddsStep) {
            // Bounds must hold in what is exported, so they follow the sliders even before one has moved.
            if (recipe.sliderStep() < 0 && step.type != &oddsStep)
                recipe.steps << Step{&oddsStep};
            position = int(recipe.steps.size());
        }
        recipe.steps.insert(position, step);
        first = &step == &steps.front() ? position : first;
    }
    return first;
}

Step defaultStep(const StepType& type)
{
    Step step{&type};
    for (const Field& field : type.fields) {
        if (field.required)
            step.fields[field.name] = field.fallback;
    }
    return step;
}

} // namespace calltune

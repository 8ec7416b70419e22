#include "core/recipe/task_type.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace calltune {

std::vector<const StepType*> TaskType::stepTypes() const
{
    std::vector<const StepType*> types(steps.size());
    std::ranges::transform(steps, types.begin(), &TaskStep::type);
    return types;
}

void TaskType::requireSteps(const Recipe& recipe) const
{
    for (const Step& step : recipe.steps) {
        if (step.enabled && std::ranges::find(steps, step.type, &TaskStep::type) == steps.end())
            throw Error(lacks("step", step.type->name, namesOf(stepTypes())));
    }
}

ScoreTable TaskType::apply(const Step& step, const ScoreTable& table) const
{
    if (const auto whole = std::ranges::find(steps, step.type, &TaskStep::type)->apply)
        return whole(step, table);
    const Stage stage = step.type->bind(step, table);
    ScoreTable result = table;
    result.scale = stage.scale;
    parallelFor(table.classCount(), [&](qint64 index) {
        result.columns[index] = {stage.apply(table.columns[index].data, int(index)), Calibration(stage.scale)};
    });
    return result;
}

int TaskType::placeOf(const StepType& type, const Recipe& recipe) const
{
    const auto rankOf = [this](const StepType* each) { return std::ranges::find(steps, each, &TaskStep::type); };
    const auto isLater = [&](const Step& step) { return rankOf(step.type) > rankOf(&type); };
    return int(std::ranges::find_if(recipe.steps, isLater) - recipe.steps.begin());
}

int TaskType::addSteps(Recipe& recipe, const QList<Step>& added) const
{
    if (isSound())
        return calltune::addSteps(recipe, added);
    for (const Step& step : added) {
        recipe.steps.removeIf([&](const Step& other) { return other.type->joinsRuns && step.type->joinsRuns; });
        recipe.steps.insert(placeOf(*step.type, recipe), step);
    }
    return recipe.lastStep(*added.front().type);
}

const char* TaskType::descriptionOf(const StepType& type) const
{
    const auto own = std::ranges::find(steps, &type, &TaskStep::type);
    return own != steps.end() && own->description != nullptr ? own->description : type.description;
}

Recipe TaskType::withStep(Recipe recipe, const StepType& type, const QJsonObject& fields) const
{
    int index = recipe.lastStep(type);
    if (index < 0) {
        index = placeOf(type, recipe);
        recipe.steps.insert(index, Step{&type});
    }
    for (auto field = fields.begin(); field != fields.end(); ++field)
        recipe.steps[index].fields.insert(field.key(), field->isNull() ? QJsonValue::Undefined : QJsonValue(*field));
    return recipe;
}

QString TaskType::worded(QString text) const
{
    static const QRegularExpression possessive(R"(\b([Ee]ach|[Aa]) species')");
    static const QRegularExpression singular(R"(\b([Ee]ach|[Aa]|one|1|by|such) species)");
    if (isSound())
        return text;
    text.replace(possessive, QString(R"(\1 %1's)").arg(column)).replace(singular, QString(R"(\1 %1)").arg(column));
    const QString plural = columns;
    return text.replace("species", plural)
        .replace("Species", plural.front().toUpper() + plural.mid(1))
        .replace("recording", unit);
}

QString TaskType::lacks(const QString& what, const QString& wanted, const QStringList& own) const
{
    return QString("The %1 task has no %2 %3. It has %4.").arg(name, what, quoted(wanted), own.join(", "));
}

} // namespace calltune

#include "core/recipe/recipe.h"

#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "core/base/json_file.h"
#include "core/base/text.h"
#include "core/recipe/step_types.h"
#include "core/recipe/task_type.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace calltune {
namespace {

constexpr auto recipeFormat = "calltune-recipe";
constexpr int recipeVersion = 1;
constexpr int mostSteps = 100;
constexpr int mostNumbers = 101;

void checkNumber(const Field& field, const QJsonValue& value, const QString& what)
{
    const double number = value.toDouble(std::nan(""));
    const bool isCount = field.kind == Field::Kind::Count;
    if (number >= field.lowest && number <= field.highest && (!isCount || number == std::floor(number)))
        return;
    QString wanted =
        QString("a %1number from %2 to %3").arg(isCount ? "whole " : "").arg(field.lowest).arg(field.highest);
    if (field.lowest == leastPositive)
        wanted = field.highest == mostFinite ? "a positive, finite number"
                                             : QString("a positive number up to %1").arg(field.highest);
    else if (field.lowest == -mostFinite)
        wanted = "a finite number";
    const QString given = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1).left(40);
    throw Error(QString("%1 is %2, and must be %3.").arg(what, given, wanted));
}

void checkNumbers(const Field& field, const QJsonValue& value, const QString& what)
{
    if (value.toArray().isEmpty() || value.toArray().size() > mostNumbers)
        throw Error(QString("%1 must be a list of 1 to %2 numbers.").arg(what).arg(mostNumbers));
    for (const QJsonValue each : value.toArray())
        checkNumber(field, each, "A value of " + what);
}

Step stepFromJson(QJsonObject json)
{
    QStringList names;
    for (const StepType* type : ofAnyTask(&TaskType::stepTypes))
        names << type->name;
    Step step{stepTypeNamed(json["step"].toString()), {}, json.value("enabled").toBool(true)};
    if (step.type == nullptr)
        throw Error(
            QString("The step %1 is unknown. Known steps: %2.").arg(quoted(json["step"].toString()), names.join(", ")));
    if (json.contains("enabled") && !json["enabled"].isBool())
        throw Error(R"("enabled" must be true or false.)");

    QStringList known{"step", "enabled"};
    for (const Field& field : step.type->fields)
        known << field.name;
    requireKnownKeys(json, known);
    for (const Field& field : step.type->fields) {
        const QJsonValue value = json.value(field.name);
        if (value.isUndefined() || value.isNull()) {
            if (field.required)
                throw Error(QString("The field %1 is missing.").arg(quoted(field.name)));
            continue;
        }
        checkField(field, value);
        step.fields[field.name] = value;
    }
    return step;
}

} // namespace

void checkField(const Field& field, const QJsonValue& value)
{
    using enum Field::Kind;
    const QString name = quoted(field.name);
    if (field.kind == Choice) {
        if (!field.choices.contains(value.toString()))
            throw Error(QString("%1 is %2, and must be one of %3.")
                            .arg(name, quoted(value.toString()), field.choices.join(", ")));
    } else if (field.kind == Number || field.kind == Count) {
        checkNumber(field, value, name);
    } else if (field.kind == Numbers || (field.kind == NumbersByClass && !value.isObject())) {
        checkNumbers(field, value, name);
    } else if (!value.isObject()) {
        throw Error(name + R"( must be a table such as {"wren": 2}.)");
    }
    const QJsonObject byClass = value.toObject();
    for (auto entry = byClass.begin(); entry != byClass.end(); ++entry)
        (field.kind == ByClass ? checkNumber : checkNumbers)(field, *entry,
                                                             QString("%1 in %2").arg(quoted(entry.key()), name));
}

int Recipe::lastStep(const StepType& type) const
{
    int index = int(steps.size()) - 1;
    while (index >= 0 && (!steps[index].enabled || steps[index].type != &type))
        --index;
    return index;
}

int Recipe::sliderStep() const
{
    return lastStep(oddsStep);
}

QJsonObject Recipe::factors() const
{
    return sliderStep() < 0 ? QJsonObject() : steps[sliderStep()]["factors"].toObject();
}

void Recipe::setFactors(QJsonObject factors)
{
    for (auto entry = factors.begin(); entry != factors.end();)
        entry = entry->toDouble() == 1 ? factors.erase(entry) : std::next(entry);
    if (factors == this->factors())
        return;
    if (sliderStep() < 0)
        steps << Step{&oddsStep};
    steps[sliderStep()].fields["factors"] = factors;
}

void Recipe::setFactor(const QString& className, double factor)
{
    QJsonObject all = factors();
    all[className] = factor;
    setFactors(all);
}

Recipe Recipe::raw() const
{
    Recipe recipe = *this;
    recipe.steps.removeIf([](const Step& step) { return !step.enabled || !step.type->shapesRows; });
    recipe.fromVerdicts = false;
    return recipe;
}

Recipe Recipe::withoutBlend() const
{
    Recipe recipe = *this;
    for (Step& step : recipe.steps)
        step.enabled = step.enabled && !step.type->joinsRuns;
    return recipe;
}

Recipe Recipe::withClassesRenamed(const std::function<QString(const QString&)>& rename) const
{
    Recipe recipe = *this;
    for (Step& step : recipe.steps) {
        for (QJsonValueRef field : step.fields) {
            if (!field.isObject())
                continue;
            const QJsonObject before = field.toObject();
            QJsonObject after;
            for (auto entry = before.begin(); entry != before.end(); ++entry) {
                const QString name = rename(entry.key());
                if (after.contains(name) && after[name] != *entry)
                    throw Error(QString("The recipe gives the class %1 two values, one as %2.")
                                    .arg(quoted(name), quoted(entry.key())));
                if (!name.isEmpty())
                    after[name] = *entry;
            }
            field = after;
        }
    }
    return recipe;
}

QJsonObject Recipe::toJson() const
{
    QJsonArray list;
    for (const Step& step : steps) {
        QJsonObject json = step.fields;
        json["step"] = step.type->name;
        if (!step.enabled)
            json["enabled"] = false;
        list << json;
    }
    QJsonObject json{{"format", recipeFormat}, {"version", recipeVersion}, {"threshold", threshold}, {"steps", list}};
    if (fromVerdicts)
        json["from_verdicts"] = true;
    return json;
}

Recipe Recipe::fromJson(const QJsonObject& json)
{
    requireFormat(json, recipeFormat, recipeVersion);
    requireKnownKeys(json, {"format", "version", "threshold", "steps", "from_verdicts"});
    if (json.contains("from_verdicts") && !json["from_verdicts"].isBool())
        throw Error(R"("from_verdicts" must be true or false.)");
    Recipe recipe{.fromVerdicts = json["from_verdicts"].toBool()};
    if (json.contains("threshold")) {
        checkField({"threshold", "", Field::Kind::Number, {}, leastPositive, 1}, json["threshold"]);
        recipe.threshold = json["threshold"].toDouble();
    }
    if ((json.contains("steps") && !json["steps"].isArray()) || json["steps"].toArray().size() > mostSteps)
        throw Error(QString(R"("steps" must be a list of at most %1 steps.)").arg(mostSteps));
    for (const QJsonValue step : json["steps"].toArray()) {
        try {
            recipe.steps << stepFromJson(step.toObject());
        } catch (const Error& error) {
            throw Error(QString("Step %1").arg(recipe.steps.size() + 1), error.message());
        }
    }
    return recipe;
}

Recipe Recipe::load(const QString& path)
{
    const QJsonObject json = readJsonFile(path);
    try {
        return fromJson(json);
    } catch (const Error& error) {
        throw Error(path, error.message());
    }
}

void Recipe::save(const QString& path, const QStringList& inputs) const
{
    writeFile(path, QJsonDocument(toJson()).toJson(), inputs);
}

} // namespace calltune

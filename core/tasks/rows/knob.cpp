#include "core/tasks/rows/knob.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/recipe/task_type.h"

#include <QJsonArray>

namespace calltune {
namespace {

/// As the recipe has them, whatever their sum.
std::vector<double> givenWeights(const QJsonValue& weights, const QString& className, int runCount)
{
    const QJsonArray given = (weights.isObject() ? weights[className] : weights).toArray();
    std::vector values(runCount, 1.0);
    for (int run = 0; run < runCount && given.size() == runCount; ++run)
        values[run] = given[run].toDouble();
    return values;
}

/// Null for equal weights of 1, a list if all classes agree, and otherwise a table.
QJsonValue weightsJson(const QMap<QString, std::vector<double>>& byClass)
{
    QJsonObject table;
    for (auto entry = byClass.begin(); entry != byClass.end(); ++entry) {
        QJsonArray list;
        std::ranges::copy(*entry, std::back_inserter(list));
        table[entry.key()] = list;
    }
    if (std::ranges::count(byClass, byClass.first()) < byClass.size())
        return table;
    return std::ranges::count(byClass.first(), 1) == std::ssize(byClass.first()) ? QJsonValue() : *table.constBegin();
}

} // namespace

double Knob::valueAt(double position) const
{
    if (!stops.empty())
        return stops[std::lround(position * double(stops.size() - 1))];
    if (position == positionOf(neutral))
        return neutral;
    if (isLogarithmic)
        return QString::number(lowest * std::pow(highest / lowest, position), 'g', highest / lowest < 10 ? 4 : 3)
            .toDouble();
    const double grain = std::pow(10, std::floor(std::log10((highest - lowest) / 200)));
    return roundedToDigits(std::round(std::lerp(lowest, highest, position) / grain) * grain + 0.0, 12);
}

double Knob::positionOf(double value) const
{
    if (!stops.empty())
        return std::min(1.0, double(std::ranges::lower_bound(stops, value) - stops.begin()) / double(stops.size() - 1));
    value = std::clamp(value, lowest, highest);
    return isLogarithmic ? std::log(value / lowest) / std::log(highest / lowest)
                         : (value - lowest) / (highest - lowest);
}

QString Knob::textOf(double value) const
{
    const QString& word = value == neutral ? neutralText : otherText;
    return word.isEmpty() ? briefNumber(value) : word;
}

QJsonValue settingOf(const Recipe& recipe, const StepType& type, const char* field)
{
    const int index = recipe.lastStep(type);
    return index < 0 ? QJsonValue::Undefined : recipe.steps[index].fields.value(QLatin1String(field));
}

Recipe withSetting(const TaskType& task, Recipe recipe, const StepType& type, const char* field,
                   const QJsonValue& value)
{
    recipe = task.withStep(std::move(recipe), type, {{field, value}});
    if (const int index = recipe.lastStep(type); recipe.steps[index].fields.isEmpty())
        recipe.steps.remove(index);
    return recipe;
}

Knob knobOfField(Knob knob, const TaskType& task, const StepType& type, const char* field)
{
    knob.get = [&type, field, name = knob.className, neutral = knob.neutral](const Recipe& recipe) {
        const QJsonValue setting = settingOf(recipe, type, field);
        return (name.isEmpty() ? setting : setting[name]).toDouble(neutral);
    };
    knob.set = [&task, &type, field, name = knob.className, neutral = knob.neutral](const Recipe& recipe,
                                                                                    double value) {
        if (name.isEmpty())
            return withSetting(task, recipe, type, field, value == neutral ? QJsonValue() : value);
        QJsonObject byClass = settingOf(recipe, type, field).toObject();
        byClass.insert(name, value == neutral ? QJsonValue(QJsonValue::Undefined) : value);
        return withSetting(task, recipe, type, field, byClass.isEmpty() ? QJsonValue() : byClass);
    };
    return knob;
}

std::vector<Knob> weightKnobs(const RowScene& scene, const QString& className)
{
    const TaskType& task = *scene.table().task;
    const StepType& joining = *task.steps.front().type;
    const auto runCount = int(scene.runs.size());
    const QStringList classes = scene.table().classes;
    const QStringList own = className.isEmpty() ? classes : QStringList(className);
    std::vector<Knob> knobs;
    for (int run = 0; run < runCount && runCount > 1; ++run) {
        const auto get = [=, &joining](const Recipe& recipe) {
            double sum = 0;
            for (const QString& name : own)
                sum += givenWeights(settingOf(recipe, joining, "weights"), name, runCount)[run];
            return roundedToDigits(sum / double(own.size()), 12);
        };
        const auto set = [=, &task, &joining](const Recipe& recipe, double value) {
            QMap<QString, std::vector<double>> byClass;
            for (const QString& name : classes)
                byClass[name] = givenWeights(settingOf(recipe, joining, "weights"), name, runCount);
            // Weights that differ by class keep their proportions.
            const double mean = get(recipe);
            const bool differ = mean > 0 && std::ranges::any_of(own, [&](const QString& name) {
                                    return byClass[name][run] != byClass[own.front()][run];
                                });
            for (const QString& name : own)
                byClass[name][run] = differ ? byClass[name][run] * value / mean : value;
            return withSetting(task, recipe, joining, "weights", weightsJson(byClass));
        };
        knobs.push_back({.title = (className.isEmpty() ? "Weight of " : className + ": ") + scene.runNames[run],
                         .description = "The run's weight. Weights are divided by their sum.",
                         .className = className,
                         .highest = std::max(3.0, double(runCount)),
                         .neutral = 1,
                         .get = get,
                         .set = set});
    }
    return knobs;
}

KnobCurve curveOf(const Knob& knob, const RowScene& scene, const Recipe& recipe, const Metric& metric, const Task& task)
{
    constexpr int sampleCount = 33;
    std::vector<double> settings = knob.stops;
    for (int sample = 0; sample < sampleCount && knob.stops.empty(); ++sample)
        settings.push_back(knob.valueAt(sample / (sampleCount - 1.0)));
    settings.insert(settings.end(), {knob.neutral, knob.get(recipe)});
    sortDistinct(settings);

    std::vector<std::optional<double>> values(settings.size());
    parallelFor(std::ssize(settings), [&](qint64 index) {
        try {
            Analysis trial(scene.runs, scene.workspace->labels, knob.set(recipe, settings[index]), task.quiet(),
                           &scene.analysis);
            trial.measure({&metric}, task.quiet());
            values[index] = trial.evaluation().value(metric);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): such as weights that are all 0.
        }
    });
    KnobCurve curve;
    for (std::size_t index = 0; index < settings.size(); ++index) {
        if (values[index]) {
            curve.settings.push_back(settings[index]);
            curve.values.push_back(*values[index]);
        }
    }
    return curve;
}

} // namespace calltune

#include "core/fit/fit_record.h"

#include "core/fit/difference_json.h"
#include "core/fit/fit.h"

#include <QJsonArray>

namespace calltune {
namespace {

constexpr std::array recordedFigures{std::pair("fitted", &FitResult::fitted),
                                     std::pair("held_out", &FitResult::heldOut),
                                     std::pair("new_sites", &FitResult::newSites)};

template <typename Value, typename Convert = std::identity>
QJsonObject objectOfMap(const QMap<QString, Value>& map, Convert convert = {})
{
    QJsonObject json;
    for (auto entry = map.begin(); entry != map.end(); ++entry)
        json.insert(entry.key(), convert(*entry));
    return json;
}

template <typename Convert>
auto mapOfObject(const QJsonValue& value, Convert convert)
{
    QMap<QString, std::invoke_result_t<Convert, QJsonValue>> map;
    const QJsonObject json = value.toObject();
    for (auto entry = json.begin(); entry != json.end(); ++entry)
        map.insert(entry.key(), convert(QJsonValue(*entry)));
    return map;
}

QJsonObject thresholdToJson(const ClassThreshold& found)
{
    return {{"right", found.rightCount},
            {"wrong", found.wrongCount},
            {"threshold", found.threshold ? QJsonValue(*found.threshold) : QJsonValue()},
            {"low", found.interval.low},
            {"high", found.interval.high},
            {"advice", found.advice}};
}

ClassThreshold thresholdFromJson(const QJsonValue& json)
{
    return {.rightCount = json["right"].toInt(),
            .wrongCount = json["wrong"].toInt(),
            .threshold = json["threshold"].isDouble() ? std::optional(json["threshold"].toDouble()) : std::nullopt,
            .interval = {json["low"].toDouble(std::nan("")), json["high"].toDouble(std::nan(""))},
            .advice = json["advice"].toString()};
}

QJsonObject reportOfFit(const FitRequest& request, const FitResult& result)
{
    QStringList locked = request.locked.values();
    locked.sort();
    QJsonObject json{{"locked", QJsonArray::fromStringList(locked)},
                     {"for_new_sites", request.forNewSites},
                     {"changed", result.changed},
                     {"summary", result.summary},
                     {"notes", QJsonArray::fromStringList(result.notes)},
                     {"metric", result.metric != nullptr ? result.metric->name : ""},
                     {"folds", objectOfMap(result.folds)},
                     {"sites", objectOfMap(result.sites)},
                     {"classes_without_positive", QJsonArray::fromStringList(result.classesWithoutPositive)},
                     {"prevalences", classValuesToJson(result.prevalences)},
                     {"thresholds", objectOfMap(result.thresholds, thresholdToJson)}};
    for (const auto& [key, figure] : recordedFigures) {
        if (result.*figure)
            json[key] = differenceJson(*(result.*figure));
    }
    return json;
}

} // namespace

FitRecord::FitRecord(const FitRequest& request, const FitResult& result)
    : FitRecord(*request.method, result.recipe, reportOfFit(request, result))
{
}

FitRecord::FitRecord(const FitMethod& method, Recipe recipe, QJsonObject report)
    : m_method(&method), m_recipe(std::move(recipe)), m_report(std::move(report))
{
}

QSet<QString> FitRecord::locked() const
{
    const QStringList names = m_report["locked"].toVariant().toStringList();
    return {names.begin(), names.end()};
}

bool FitRecord::isForNewSites() const
{
    return m_report["for_new_sites"].toBool();
}

FitResult FitRecord::figures() const
{
    FitResult result{.recipe = m_recipe,
                     .changed = m_report["changed"].toBool(),
                     .summary = m_report["summary"].toString(),
                     .metric = metricNamed(m_report["metric"].toString())};
    for (const auto& [key, figure] : recordedFigures) {
        if (result.metric != nullptr && m_report.contains(key))
            result.*figure = differenceFromJson(m_report[key].toObject());
    }
    return result;
}

FitResult FitRecord::report() const
{
    FitResult result = figures();
    result.notes = m_report["notes"].toVariant().toStringList();

    result.sites = mapOfObject(m_report["sites"], [](const QJsonValue& site) { return site.toString(); });
    result.classesWithoutPositive = m_report["classes_without_positive"].toVariant().toStringList();
    result.prevalences = classValuesFromJson(m_report["prevalences"].toObject());
    result.thresholds = mapOfObject(m_report["thresholds"], thresholdFromJson);
    return result;
}

FitResult FitRecord::result() const
{
    FitResult result = report();
    result.folds = mapOfObject(m_report["folds"], [](const QJsonValue& fold) { return fold.toInt(); });
    return result;
}

QJsonObject FitRecord::toJson() const
{
    QJsonObject json = m_report;
    json["method"] = m_method->name;
    json["recipe"] = m_recipe.toJson();
    return json;
}

std::optional<FitRecord> FitRecord::fromJson(QJsonObject json)
{
    const FitMethod* method = fitMethodNamed(json.take("method").toString());
    if (method == nullptr)
        return {};
    Recipe recipe = Recipe::fromJson(json.take("recipe").toObject());
    return FitRecord(*method, std::move(recipe), std::move(json));
}

} // namespace calltune

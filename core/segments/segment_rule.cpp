#include "core/segments/segment_rule.h"

#include "core/base/error.h"

namespace calltune {
namespace {

QJsonObject levelsToJson(SegmentRule::Levels levels)
{
    return {{"low", levels.low}, {"high", levels.high}};
}

SegmentRule::Levels levelsFromJson(const QJsonObject& json)
{
    const SegmentRule::Levels usual;
    const SegmentRule::Levels levels{json["low"].toDouble(usual.low), json["high"].toDouble(usual.high)};
    if (!levels.isValid())
        throw Error(
            "The thresholds of pseudo-labels must lie above 0 and at most at 1, the low one not above the high.");
    return levels;
}

} // namespace

QJsonObject SegmentRule::toJson() const
{
    QJsonObject classes;
    for (auto entry = byClass.cbegin(); entry != byClass.cend(); ++entry)
        classes[entry.key()] = levelsToJson(*entry);
    QJsonObject json = levelsToJson(levels);
    json["classes"] = classes;
    json["bridge"] = bridgeSeconds;
    json["shortest"] = shortestSeconds;
    json["weak_labels"] = followsWeakLabels;
    return json;
}

SegmentRule SegmentRule::fromJson(const QJsonObject& json)
{
    SegmentRule rule{levelsFromJson(json),
                     {},
                     std::max(0.0, json["bridge"].toDouble()),
                     std::max(0.0, json["shortest"].toDouble()),
                     json["weak_labels"].toBool(true)};
    const QJsonObject classes = json["classes"].toObject();
    for (auto entry = classes.begin(); entry != classes.end(); ++entry)
        rule.byClass[entry.key()] = levelsFromJson(entry->toObject());
    return rule;
}

} // namespace calltune

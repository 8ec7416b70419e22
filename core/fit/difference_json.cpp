#include "core/fit/difference_json.h"

#include <cmath>

namespace calltune {

QJsonObject differenceJson(const Difference& difference)
{
    return {{"before", difference.before},
            {"after", difference.after},
            {"low", difference.afterInterval.low},
            {"high", difference.afterInterval.high},
            {"gain", difference.gain},
            {"gain_low", difference.gainInterval.low},
            {"gain_high", difference.gainInterval.high},
            {"units", difference.unitCount}};
}

Difference differenceFromJson(const QJsonObject& json)
{
    const auto number = [&](const char* key) { return json[key].toDouble(std::nan("")); };
    return {number("before"),
            number("after"),
            number("gain"),
            {number("low"), number("high")},
            {number("gain_low"), number("gain_high")},
            json["units"].toInt()};
}

} // namespace calltune

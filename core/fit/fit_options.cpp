#include "core/fit/fit_options.h"

namespace calltune {

QJsonObject FitOptions::toJson() const
{
    return {{"sites", sites.toString()},
            {"for_new_sites", forNewSites},
            {"by_class", byClass},
            {"precision", precision},
            {"normalize", normalize}};
}

FitOptions FitOptions::fromJson(const QJsonObject& json)
{
    const FitOptions usual;
    const double wanted = json["precision"].toDouble();
    return {SiteRule::fromString(json["sites"].toString()).value_or(usual.sites), json["for_new_sites"].toBool(),
            json["by_class"].toBool(), wanted > 0 && wanted < 1 ? wanted : usual.precision,
            json["normalize"].toBool(usual.normalize)};
}

} // namespace calltune

#pragma once

#include "core/fit/sites.h"

#include <QJsonObject>

namespace calltune {

/// How the user wants the next fits done. See FitRequest for the fields of the same names.
struct FitOptions {
    SiteRule sites;
    bool forNewSites = false;
    bool byClass = false;
    double precision = 0.9;
    bool normalize = true; ///< For the methods that are given prevalences.
    /// Fits only the selected species. Not saved, as the selection is not.
    bool onlySelected = false;

    QJsonObject toJson() const;
    /// What is missing or out of range gets its default.
    static FitOptions fromJson(const QJsonObject& json);

    bool operator==(const FitOptions&) const = default;
};

} // namespace calltune

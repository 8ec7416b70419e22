#pragma once

#include "core/project/workspace.h"

#include <QMap>

namespace calltune {

/// How a recording's site is read from its folders or its name.
struct SiteRule {
    enum class Kind {
        Automatic, ///< Whatever `proposeSiteRule` gives.
        None,
        Folder,  ///< `index` counts outward from the recording's own folder. A table's site column is folder 0.
        NamePart ///< `index` counts the parts between underscores, dashes and spaces.
    };

    Kind kind = Kind::Automatic;
    int index = 0;

    /// "auto", "none", "folder:1" or "name:4", counting from 1: the form for options and project files.
    QString toString() const;
    static std::optional<SiteRule> fromString(const QString& text);

    bool operator==(const SiteRule&) const = default;
};

/// A rule for the user to pick.
struct SiteChoice {
    SiteRule rule;
    QString title;     ///< Such as "Part 4 of the name".
    QStringList sites; ///< Those that it finds, sorted.
};

/// The rules that part the labelled recordings (with no labels: all) into several sites, but not into one each.
QList<SiteChoice> siteChoices(const Workspace& workspace);

/// The likeliest of those, or the rule None. Dates, times and serial numbers are not taken for sites.
SiteRule proposeSiteRule(const Workspace& workspace);

/// The site of each of these recordings; an empty string where the rule finds none.
QStringList sitesOf(const Workspace& workspace, const QStringList& recordings, SiteRule rule);

} // namespace calltune

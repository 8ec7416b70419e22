#pragma once

#include "core/workspace/workspace.h"

#include <QMap>

namespace calltune {

/// A rule for the user to pick.
struct SiteChoice {
    SiteRule rule;
    QString title;
    QStringList sites; ///< Those that it finds, sorted.
};

/// Such as "Part 4 of the name".
QString titleOf(SiteRule rule);

/// The recordings that a rule is judged on. With no labels, `Labelled` is all of them too.
enum class SitesAmong { Labelled, All };

/// The rules that part the recordings into several sites, but not into one each.
QList<SiteChoice> siteChoices(const Workspace& workspace, SitesAmong among = SitesAmong::Labelled);

/// The likeliest of those, or the rule None. Dates, times and serial numbers are not taken for sites.
SiteRule proposeSiteRule(const Workspace& workspace, SitesAmong among = SitesAmong::Labelled);

/// The site of each of these recordings; an empty string where the rule finds none.
QStringList sitesOf(const Workspace& workspace, const QStringList& recordings, SiteRule rule);

} // namespace calltune

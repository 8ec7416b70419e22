#include "core/fit/sites.h"

#include <QRegularExpression>
#include <QSet>

namespace calltune {
namespace {

constexpr int mostSiteFolders = 3;
constexpr int mostNameParts = 12;

QStringList recordingsToPart(const Workspace& workspace)
{
    return workspace.labels.isEmpty() ? workspace.recordings : workspace.labels.recordings.keys();
}

/// Whether the values are likelier dates, times, serial numbers or a split of the data than places.
bool namesNoPlace(const SiteChoice& choice)
{
    static const QRegularExpression dateOrSplit(
        R"(^([\dT:._-]{6,}Z?|(19|20)\d\d|(train|test|val|valid|fold|part)[_-]?\d*)$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression number(R"(^[\d.]*$)");
    const auto mostMatch = [&](const QRegularExpression& pattern) {
        return 2 * choice.sites.filter(pattern).size() > choice.sites.size();
    };
    return mostMatch(dateOrSplit) || (choice.rule.kind == SiteRule::Kind::NamePart && mostMatch(number));
}

} // namespace

QString SiteRule::toString() const
{
    if (kind == Kind::Automatic || kind == Kind::None)
        return kind == Kind::None ? "none" : "auto";
    return QString("%1:%2").arg(kind == Kind::Folder ? "folder" : "name").arg(index + 1);
}

std::optional<SiteRule> SiteRule::fromString(const QString& text)
{
    const int index = text.contains(':') ? std::max(0, text.section(':', 1).toInt()) - 1 : 0;
    for (const Kind kind : {Kind::Automatic, Kind::None, Kind::Folder, Kind::NamePart}) {
        const SiteRule rule{kind, index};
        if (index >= 0 && (rule.toString() == text || rule.toString() == text + ":1"))
            return rule;
    }
    return {};
}

QList<SiteChoice> siteChoices(const Workspace& workspace)
{
    const QStringList recordings = recordingsToPart(workspace);
    QList<SiteChoice> choices;
    const auto offer = [&](SiteRule rule, const QString& title) {
        QStringList sites = sitesOf(workspace, recordings, rule);
        if (2 * sites.count(QString()) > sites.size())
            return;
        sites.removeAll(QString());
        sites.removeDuplicates();
        sites.sort();
        if (sites.size() > 1 && sites.size() < recordings.size())
            choices << SiteChoice{rule, title, sites};
    };
    offer({SiteRule::Kind::Folder, 0}, "Site column or folder");
    for (int index = 1; index < mostSiteFolders; ++index)
        offer({SiteRule::Kind::Folder, index}, QString("Folder %1 outward").arg(index + 1));
    for (int index = 0; index < mostNameParts; ++index)
        offer({SiteRule::Kind::NamePart, index}, QString("Part %1 of the name").arg(index + 1));
    return choices;
}

SiteRule proposeSiteRule(const Workspace& workspace)
{
    const qsizetype recordingCount = recordingsToPart(workspace).size();
    for (const SiteChoice& choice : siteChoices(workspace)) {
        if (2 * choice.sites.size() <= recordingCount && !namesNoPlace(choice))
            return choice.rule;
    }
    return {SiteRule::Kind::None};
}

QStringList sitesOf(const Workspace& workspace, const QStringList& recordings, SiteRule rule)
{
    static const QRegularExpression separators(R"([_\- ]+)");
    if (rule.kind == SiteRule::Kind::Automatic)
        rule = proposeSiteRule(workspace);
    QStringList sites;
    for (const QString& name : recordings) {
        if (rule.kind == SiteRule::Kind::Folder)
            sites << workspace.files.value(name).folders.value(rule.index);
        else if (rule.kind == SiteRule::Kind::NamePart)
            sites << name.mid(name.lastIndexOf('/') + 1).split(separators, Qt::SkipEmptyParts).value(rule.index);
        else
            sites << QString();
    }
    return sites;
}

} // namespace calltune

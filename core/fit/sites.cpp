#include "core/fit/sites.h"

#include <QRegularExpression>
#include <QSet>

namespace calltune {
namespace {

constexpr int mostSiteFolders = 3;
constexpr int mostNameParts = 12;

QStringList recordingsToPart(const Workspace& workspace, SitesAmong among)
{
    return among == SitesAmong::All || workspace.labels.isEmpty() ? workspace.recordings
                                                                  : workspace.labels.recordings.keys();
}

QList<SiteRule> candidateRules()
{
    QList<SiteRule> rules;
    for (int index = 0; index < mostSiteFolders; ++index)
        rules << SiteRule{SiteRule::Kind::Folder, index};
    for (int index = 0; index < mostNameParts; ++index)
        rules << SiteRule{SiteRule::Kind::NamePart, index};
    return rules;
}

/// Empty unless the rule parts the recordings into several sites, but not into one each.
std::optional<SiteChoice> choiceOf(const Workspace& workspace, const QStringList& recordings, SiteRule rule)
{
    QStringList sites = sitesOf(workspace, recordings, rule);
    if (2 * sites.removeAll(QString()) > recordings.size())
        return {};
    sites.removeDuplicates();
    if (sites.size() < 2 || sites.size() == recordings.size())
        return {};
    sites.sort();
    return SiteChoice{rule, titleOf(rule), sites};
}

QStringView namePart(QStringView name, int index)
{
    const auto isSeparator = [](QChar letter) { return letter == '_' || letter == '-' || letter == ' '; };
    QStringView part(name.begin(), qsizetype(0));
    for (int passed = 0; passed <= index; ++passed) {
        const auto* first = std::find_if_not(part.end(), name.end(), isSeparator);
        part = QStringView(first, std::find_if(first, name.end(), isSeparator));
    }
    return part;
}

/// Whether the values are likelier dates, times, serial numbers or a split of the data than places.
bool namesNoPlace(const SiteChoice& choice)
{
    static const QRegularExpression dateOrSplit(
        R"(^([\dT:._-]{6,}Z?|(19|20)\d\d|(train|test|val|valid|tuning|target|fold|part)[_-]?\d*)$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression number(R"(^[\d.]*$)");
    const auto mostMatch = [&](const QRegularExpression& pattern) {
        return 2 * choice.sites.filter(pattern).size() > choice.sites.size();
    };
    return mostMatch(dateOrSplit) || (choice.rule.kind == SiteRule::Kind::NamePart && mostMatch(number));
}

} // namespace

QList<SiteChoice> siteChoices(const Workspace& workspace, SitesAmong among)
{
    const QStringList recordings = recordingsToPart(workspace, among);
    QList<SiteChoice> choices;
    for (const SiteRule rule : candidateRules()) {
        if (std::optional<SiteChoice> choice = choiceOf(workspace, recordings, rule))
            choices << std::move(*choice);
    }
    return choices;
}

SiteRule proposeSiteRule(const Workspace& workspace, SitesAmong among)
{
    const QStringList recordings = recordingsToPart(workspace, among);
    for (const SiteRule rule : candidateRules()) {
        const std::optional<SiteChoice> choice = choiceOf(workspace, recordings, rule);
        if (choice && 2 * choice->sites.size() <= recordings.size() && !namesNoPlace(*choice))
            return rule;
    }
    return {SiteRule::Kind::None};
}

QString titleOf(SiteRule rule)
{
    if (rule.kind == SiteRule::Kind::Folder)
        return rule.index == 0 ? "Site column or folder" : QString("Folder %1 outward").arg(rule.index + 1);
    return rule.kind == SiteRule::Kind::NamePart ? QString("Part %1 of the name").arg(rule.index + 1) : "No sites";
}

QStringList sitesOf(const Workspace& workspace, const QStringList& recordings, SiteRule rule)
{
    if (rule.kind == SiteRule::Kind::Automatic)
        rule = proposeSiteRule(workspace);
    QStringList sites;
    for (const QString& name : recordings) {
        if (rule.kind == SiteRule::Kind::Folder)
            sites << workspace.files.value(name).folders.value(rule.index);
        else if (rule.kind == SiteRule::Kind::NamePart)
            sites << namePart(QStringView(name).mid(name.lastIndexOf('/') + 1), rule.index).toString();
        else
            sites << QString();
    }
    return sites;
}

} // namespace calltune

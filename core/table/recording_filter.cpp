#include "core/table/recording_filter.h"

#include "core/base/text.h"

#include <QJsonArray>

namespace calltune {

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

bool RecordingFilter::passesDate(QDate date) const
{
    return !hasDates() || (date.isValid() && (!from.isValid() || date >= from) && (!to.isValid() || date <= to));
}

QString RecordingFilter::description() const
{
    QStringList titles;
    for (const QString& site : sites)
        titles << siteTitle(site);
    QStringList days;
    if (from.isValid())
        days << (from == to ? "" : "from ") + from.toString(Qt::ISODate);
    if (to.isValid() && from != to)
        days << "to " + to.toString(Qt::ISODate);
    QStringList parts{titles.isEmpty() ? QString() : (titles.size() == 1 ? "site " : "sites ") + someOf(titles),
                      days.join(' ')};
    parts.removeAll(QString());
    return parts.join("; ");
}

QJsonObject RecordingFilter::toJson() const
{
    return {{"site_rule", rule.toString()},
            {"sites", QJsonArray::fromStringList(sites)},
            {"from", from.toString(Qt::ISODate)},
            {"to", to.toString(Qt::ISODate)}};
}

RecordingFilter RecordingFilter::fromJson(const QJsonObject& json)
{
    return {SiteRule::fromString(json["site_rule"].toString()).value_or(SiteRule()),
            json["sites"].toVariant().toStringList(), QDate::fromString(json["from"].toString(), Qt::ISODate),
            QDate::fromString(json["to"].toString(), Qt::ISODate)};
}

QString siteTitle(const QString& site)
{
    return site.isEmpty() ? "(no site)" : site;
}

} // namespace calltune

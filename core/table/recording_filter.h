#pragma once

#include <QDate>
#include <QJsonObject>
#include <QStringList>

#include <optional>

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

/// A choice of recordings by where and when they were made. The default lets all pass.
struct RecordingFilter {
    SiteRule rule;
    QStringList sites; ///< Empty: any. The empty name stands for the recordings that have no site.
    /// The first and the last day on which a recording may start; null for no limit. With either, one that has no date
    /// does not pass.
    QDate from;
    QDate to;

    bool hasDates() const { return from.isValid() || to.isValid(); }
    bool isNarrowing() const { return !sites.isEmpty() || hasDates(); }
    bool passesDate(QDate date) const;
    /// Such as "sites ridge, swamp; from 2026-04-01". Empty unless it narrows.
    QString description() const;

    QJsonObject toJson() const;
    static RecordingFilter fromJson(const QJsonObject& json);

    bool operator==(const RecordingFilter&) const = default;
};

/// A site's name for people, which is never empty.
QString siteTitle(const QString& site);

} // namespace calltune

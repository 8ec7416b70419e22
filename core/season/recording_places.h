#pragma once

#include "core/fit/group_metrics.h"
#include "core/workspace/workspace.h"

namespace calltune {

/// Where and when a recording starts, as far as its name and folders tell.
struct RecordingPlace {
    int site = 0;         ///< Into RecordingPlaces::sites.
    QDate date;           ///< Null if unknown.
    int secondOfDay = -1; ///< -1 if unknown.
};

/// The site and the start of each recording of a workspace. Immutable.
class RecordingPlaces
{
public:
    /// The automatic rule is the one that the inputs name, or else the likeliest for all recordings.
    RecordingPlaces(const Workspace& workspace, SiteRule rule, const Task& task = {});

    /// Never the automatic one.
    SiteRule rule() const { return m_rule; }
    /// Sorted. The last is empty if some recording has no site.
    const QStringList& sites() const { return m_sites; }
    int recordingCountAt(int site) const { return m_counts[site]; }
    RecordingPlace of(const QString& recording) const { return m_places.value(recording); }
    /// Null if no recording has a date.
    QDate firstDate() const { return m_firstDate; }
    QDate lastDate() const { return m_lastDate; }

    /// Whether a place has one of the filter's sites and days. The filter's rule is not read.
    std::function<bool(const RecordingPlace&)> testOf(const RecordingFilter& filter) const;

private:
    SiteRule m_rule;
    QStringList m_sites;
    std::vector<int> m_counts;
    QHash<QString, RecordingPlace> m_places;
    QDate m_firstDate;
    QDate m_lastDate;
};

/// Whether each of the workspace's recordings passes `inputs.keep`, whose rule it fixes, so that the recordings that
/// are left keep their sites. Throws Error for a site that no recording has, and if none passes.
std::vector<char> keptBySiteAndDate(Workspace& workspace, const Task& task = {});

} // namespace calltune

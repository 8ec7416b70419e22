#include "core/season/recording_places.h"

#include "core/audio/clock_time.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/fit/sites.h"

namespace calltune {
namespace {

void readStart(const QString& name, const QStringList& folders, RecordingPlace& place)
{
    const QString stem = name.mid(name.lastIndexOf('/') + 1);
    if (const std::optional<QDateTime> clock = clockTimeOf(stem)) {
        place.date = clock->date();
        place.secondOfDay = clock->time().msecsSinceStartOfDay() / 1000;
        return;
    }
    place.date = dateIn(stem);
    // Only its own folder: one further out is as likely to be named for a deployment or a download.
    if (!place.date.isValid())
        place.date = dateIn(folders.value(0));
}

} // namespace

RecordingPlaces::RecordingPlaces(const Workspace& workspace, SiteRule rule, const Task& task)
    : m_rule(rule.kind == SiteRule::Kind::Automatic ? workspace.inputs.keep.rule : rule)
{
    if (m_rule.kind == SiteRule::Kind::Automatic)
        m_rule = proposeSiteRule(workspace, SitesAmong::All);
    const QStringList& names = workspace.recordings;
    const RecordingGroups groups = RecordingGroups::fromNames(sitesOf(workspace, names, m_rule));
    m_sites = groups.names;
    m_counts.resize(m_sites.size());

    std::vector<RecordingPlace> places(names.size());
    parallelFor(names.size(), [&](qint64 index) {
        task.check();
        places[index].site = groups.ofRecording[index];
        readStart(names[index], workspace.files.value(names[index]).folders, places[index]);
    });
    m_places.reserve(names.size());
    for (qsizetype index = 0; index < names.size(); ++index) {
        const RecordingPlace& place = *m_places.insert(names[index], places[index]);
        ++m_counts[place.site];
        if (place.date.isValid()) {
            m_firstDate = m_firstDate.isValid() ? std::min(m_firstDate, place.date) : place.date;
            m_lastDate = std::max(m_lastDate, place.date);
        }
    }
}

std::function<bool(const RecordingPlace&)> RecordingPlaces::testOf(const RecordingFilter& filter) const
{
    const QSet<QString> wanted(filter.sites.begin(), filter.sites.end());
    std::vector<char> isChosen;
    for (const QString& site : m_sites)
        isChosen.push_back(char(wanted.isEmpty() || wanted.contains(site)));
    return [filter, isChosen = std::move(isChosen)](const RecordingPlace& place) {
        return isChosen[place.site] != 0 && filter.passesDate(place.date);
    };
}

std::vector<char> keptBySiteAndDate(Workspace& workspace, const Task& task)
{
    RecordingFilter& keep = workspace.inputs.keep;
    const RecordingPlaces places(workspace, keep.rule, task);
    keep.rule = places.rule();
    for (const QString& site : std::as_const(keep.sites)) {
        if (places.sites().contains(site))
            continue;
        throw Error(QString("No recording is from the site %1. %2 Say where a site stands with --sites.")
                        .arg(quoted(site), places.sites().value(0).isEmpty()
                                               ? "No sites were found."
                                               : "The sites are " + someOf(places.sites(), 8) + '.'));
    }
    const auto passes = places.testOf(keep);
    std::vector<char> kept;
    qint64 undated = 0;
    for (const QString& name : std::as_const(workspace.recordings)) {
        kept.push_back(char(passes(places.of(name))));
        undated += int(!places.of(name).date.isValid());
    }
    if (std::ranges::count(kept, 1) == 0) {
        throw Error(
            QString("No recording passes the choice of %1. %2")
                .arg(keep.description(),
                     places.firstDate().isValid()
                         ? QString("Their dates run from %1 to %2.")
                               .arg(places.firstDate().toString(Qt::ISODate), places.lastDate().toString(Qt::ISODate))
                         : "None has a date such as 20260401 in its name or its folder's."));
    }
    if (keep.hasDates() && undated > 0)
        workspace.notes << counted(undated, "recording has no date, and is", "recordings have no date, and are") +
                               " left out.";
    return kept;
}

} // namespace calltune

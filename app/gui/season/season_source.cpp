#include "app/gui/season/season_source.h"

#include "core/exports/export.h"
#include "core/fit/thresholds.h"

namespace calltune {

QStringList SeasonSource::leftOut() const
{
    if (m_countsUnthresholded || m_context.results.viewed() == nullptr)
        return {};
    return classesWithoutThreshold(m_context.results.recipe(), m_context.results.viewed()->calibrated.analysis.table());
}

QString SeasonSource::leftOutSentence() const
{
    QStringList names = leftOut();
    for (QString& name : names)
        name = m_context.document.displayName(name);
    return names.isEmpty() ? QString()
                           : QObject::tr("The season leaves out %1 with no threshold: %2.")
                                 .arg(counted(names.size(), "species", "species"), someOf(names));
}

std::function<Season(const Task&)> SeasonSource::maker()
{
    const View& view = m_context.document.view();
    const std::shared_ptr<const RecordingPlaces>& places = m_context.places.places();
    if (!m_kept || std::tie(m_kept->places, m_kept->set, m_kept->run) != std::tie(places, view.set, view.run)) {
        m_kept = std::make_shared<KeptEffort>();
        std::tie(m_kept->places, m_kept->set, m_kept->run) = std::tie(places, view.set, view.run);
    }
    const Analysis& analysis = m_context.results.shown(*m_context.results.viewed()).analysis;
    return
        [kept = m_kept, workspace = m_context.document.workspace(), table = withoutClasses(analysis.table(), leftOut()),
         threshold = analysis.threshold(), filter = view.filter](const Task& task) {
            const std::scoped_lock lock(kept->mutex);
            if (!kept->effort)
                kept->effort =
                    std::make_shared<const Effort>(effortOf(*workspace, kept->set, kept->run, *kept->places, task));
            return Season(kept->places, kept->effort, table, threshold, workspace->labels, filter);
        };
}

} // namespace calltune

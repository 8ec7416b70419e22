#include "app/gui/season/season_source.h"

namespace calltune {

std::function<Season(const Task&)> SeasonSource::maker()
{
    const View& view = m_context.document.view();
    const std::shared_ptr<const RecordingPlaces>& places = m_context.places.places();
    if (!m_kept || std::tie(m_kept->places, m_kept->set, m_kept->run) != std::tie(places, view.set, view.run)) {
        m_kept = std::make_shared<KeptEffort>();
        std::tie(m_kept->places, m_kept->set, m_kept->run) = std::tie(places, view.set, view.run);
    }
    const Analysis& analysis = m_context.results.shown(*m_context.results.viewed()).analysis;
    return [kept = m_kept, workspace = m_context.document.workspace(), table = analysis.table(),
            threshold = analysis.threshold(), filter = view.filter](const Task& task) {
        const std::scoped_lock lock(kept->mutex);
        if (!kept->effort)
            kept->effort =
                std::make_shared<const Effort>(effortOf(*workspace, kept->set, kept->run, *kept->places, task));
        return Season(kept->places, kept->effort, table, threshold, workspace->labels, filter);
    };
}

} // namespace calltune

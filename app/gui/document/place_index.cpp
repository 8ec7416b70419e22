#include "app/gui/document/place_index.h"

#include "core/season/recording_places.h"

namespace calltune {

PlaceIndex::PlaceIndex(Document& document, Activity& activity) : m_document(document)
{
    activity.track(m_job, Activity::Visibility::Quiet);
    connect(&document, &Document::workspaceChanged, this, &PlaceIndex::reindex);
    connect(&document, &Document::viewChanged, this, [this](const View& before) {
        if (before.filter.rule != m_document.view().filter.rule)
            reindex();
    });
}

void PlaceIndex::reindex()
{
    m_places.reset();
    m_job.start([workspace = m_document.workspace(), rule = m_document.view().filter.rule](
                    const Task& task) { return std::make_shared<const RecordingPlaces>(*workspace, rule, task); },
                [this](std::shared_ptr<const RecordingPlaces> places) {
                    m_places = std::move(places);
                    emit changed();
                });
    emit changed();
}

} // namespace calltune

#include "app/gui/runs/run_overlay.h"

namespace calltune {

RunOverlay::RunOverlay(Context& context) : m_document(context.document)
{
    context.activity.track(m_job, Activity::Visibility::Shown);
    connect(&context.document, &Document::workspaceChanged, this, &RunOverlay::clear);
    connect(&context.results, &Results::settled, this, &RunOverlay::follow);
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.overlay != m_document.view().overlay)
            follow();
    });
}

void RunOverlay::clear()
{
    m_job.cancel();
    m_variant.reset();
    if (std::exchange(m_table, std::nullopt))
        emit changed();
}

void RunOverlay::follow()
{
    const View& view = m_document.view();
    const std::vector<Contender> all = view.overlay.isEmpty()
                                           ? std::vector<Contender>()
                                           : contendersOf(*m_document.workspace(), m_document.work(), view);
    const auto found = std::ranges::find(all, view.overlay, &Contender::key);
    if (found == all.end() || !found->variant) {
        clear();
        return;
    }
    if (found->variant != m_variant) {
        clear();
        m_variant = found->variant;
        m_job.start([variant = *m_variant, workspace = m_document.workspace()](
                        const Task& task) { return variant.analyse(*workspace, task).table(); },
                    [this](ScoreTable table) {
                        m_table = std::move(table);
                        emit changed();
                    });
    }
    if (std::exchange(m_name, found->name) != found->name)
        emit changed();
}

} // namespace calltune

#include "app/gui/charts/example_tour.h"

namespace calltune {

ExampleTour::ExampleTour(Context& context) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Quiet);
    QObject::connect(&context.document, &Document::workspaceChanged, &m_job, [this] {
        m_job.cancel();
        m_description.clear();
    });
}

void ExampleTour::visit(const QString& description, std::function<Examples(const Task&)> find)
{
    m_visits = std::exchange(m_description, description) == description ? m_visits + 1 : 0;
    const auto hasAudio = [workspace = m_context.document.workspace()](const RecordingPart& place) {
        return !workspace->files.value(place.recording).audio.isEmpty();
    };
    m_job.start(
        [find = std::move(find), hasAudio](const Task& task) {
            Examples examples = find(task);
            std::ranges::stable_partition(examples.places, hasAudio);
            return examples;
        },
        [this, hasAudio](const Examples& examples) {
            const QString what = m_description.section('\n', 0, 0);
            if (examples.places.empty()) {
                emit m_context.activity.statusShown(QObject::tr("%1  ·  no row to go to").arg(what));
                return;
            }
            const std::size_t index = m_visits % examples.places.size();
            const RecordingPart& place = examples.places[index];
            m_context.document.reveal(examples.set, place.recording, place.span, examples.className);
            emit m_context.activity.statusShown(
                QObject::tr("%1  ·  example %2 of %3, in %4%5  ·  click again for the next")
                    .arg(what, QString::number(index + 1), QString::number(examples.places.size()), place.recording,
                         hasAudio(place) ? QString() : QObject::tr(", which has no audio")));
        });
}

} // namespace calltune

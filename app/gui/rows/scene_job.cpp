#include "app/gui/rows/scene_job.h"

namespace calltune {

std::optional<RowScene> sceneOf(const Context& context, const SetResults* set)
{
    const std::shared_ptr<const Workspace>& workspace = context.document.workspace();
    if (set == nullptr || workspace->task().isSound())
        return {};
    const Set which = set == context.results.of(Set::Tuning) ? Set::Tuning : Set::Target;
    const View& view = context.document.view();
    RowScene scene{
        workspace, workspace->tables(which, view.run), {}, context.results.shown(*set).analysis, view.species};
    for (const Run& run : workspace->runs(which))
        scene.runNames << run.name;
    if (std::ssize(scene.runs) < scene.runNames.size())
        scene.runNames = {scene.runNames.at(*view.run)};
    return scene;
}

SceneJob::SceneJob(Context& context, std::function<void(LatestJob&)> start) : m_start(std::move(start))
{
    context.activity.track(m_job, Activity::Visibility::Quiet);
    context.activity.track(this, [this] { return m_isStale; });
    connect(&context.document, &Document::workspaceChanged, &m_job, &LatestJob::cancel);
    connect(&context.results, &Results::rebuilt, this, &SceneJob::request);
    connect(&context.results, &Results::comparingChanged, this, &SceneJob::request);
    connect(&m_job, &LatestJob::runningChanged, this, &SceneJob::startIfStale, Qt::QueuedConnection);
    request();
}

void SceneJob::request()
{
    m_isStale = true;
    QMetaObject::invokeMethod(this, &SceneJob::startIfStale, Qt::QueuedConnection);
}

void SceneJob::startIfStale()
{
    if (!m_job.isRunning() && std::exchange(m_isStale, false))
        m_start(m_job);
}

} // namespace calltune

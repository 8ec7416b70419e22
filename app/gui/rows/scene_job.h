#pragma once

#include "app/gui/document/context.h"
#include "core/tasks/rows/row_task.h"

namespace calltune {

/// The scene of one set's results, raw while they are compared. Empty if `set` is null or the task is about sound.
std::optional<RowScene> sceneOf(const Context& context, const SetResults* set);

/// Redoes some work whenever the results change. It lets a running turn end and then takes the newest results, so that
/// a drag neither waits for it nor starves it.
class SceneJob : public QObject
{
    Q_OBJECT

public:
    /// `start` starts the job, or shows that there is nothing to do. It is called from the event loop.
    SceneJob(Context& context, std::function<void(LatestJob& job)> start);

    /// For a change of anything else that the work reads.
    void request();

private:
    void startIfStale();

    std::function<void(LatestJob&)> m_start;
    bool m_isStale = false;
    LatestJob m_job;
};

} // namespace calltune

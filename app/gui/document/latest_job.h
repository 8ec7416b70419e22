#pragma once

#include "core/base/task.h"

#include <QDeadlineTimer>
#include <QFuture>
#include <QObject>

#include <type_traits>

namespace calltune {

/// Runs work on a pool thread, and hands the result to the thread that owns this object. The newest work wins:
/// starting stops what ran before and drops its result. The destructor stops the work and waits for it.
class LatestJob : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~LatestJob() override;

    /// `work(const Task&)` owns or shares all that it reads. `done` gets what it returns; a throw emits `failed`.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        // Shared, since what it holds may be large, and the wrappers on the way to the worker are copied.
        launch([both = std::make_shared<std::pair<Work, Done>>(std::move(work), std::move(done))](const Task& task) {
            auto result = std::make_shared<std::invoke_result_t<Work, const Task&>>(both->first(task));
            return Delivery([result, done = both->second]() mutable { done(std::move(*result)); });
        });
    }

    /// From now on, work waits to start while `isUrgent` says that the cores are needed; but for 150 ms at most.
    void giveWayWhile(std::function<bool()> isUrgent) { m_isUrgent = std::move(isUrgent); }

    void cancel();
    bool isRunning() const { return m_running; }

signals:
    void runningChanged(bool running);
    void progressed(const QString& activity, double fraction);
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;

    void launch(std::function<Delivery(const Task&)> work);
    void runWhenFree(std::function<void()> run, QDeadlineTimer latest);
    void setRunning(bool running);

    std::stop_source m_stop;
    QList<QFuture<void>> m_futures;
    std::function<bool()> m_isUrgent;
    bool m_running = false;
};

} // namespace calltune

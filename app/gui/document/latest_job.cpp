#include "app/gui/document/latest_job.h"

#include "core/base/parallel.h"

#include <QTimer>
#include <QtConcurrentRun>

#include <atomic>

namespace calltune {
namespace {

/// Wider than the machine, so that short jobs do not wait for a long one to end.
QThreadPool* jobPool()
{
    static QThreadPool pool;
    pool.setMaxThreadCount(QThread::idealThreadCount() + 8);
    return &pool;
}

} // namespace

LatestJob::~LatestJob()
{
    m_stop.request_stop();
    for (QFuture<void>& future : m_futures)
        future.waitForFinished();
}

void LatestJob::cancel()
{
    m_stop.request_stop();
    setRunning(false);
}

void LatestJob::launch(std::function<Delivery(const Task&)> work)
{
    m_stop.request_stop();
    m_stop = {};
    m_futures.removeIf([](const QFuture<void>& future) { return future.isFinished(); });
    setRunning(true);

    const auto post = [this, stop = m_stop.get_token()](Delivery delivery) {
        const auto unlessStale = [stop, delivery = std::move(delivery)] {
            if (!stop.stop_requested())
                delivery();
        };
        QMetaObject::invokeMethod(this, unlessStale, Qt::QueuedConnection);
    };
    const auto report = [this, post, shown = std::make_shared<std::atomic<int>>(-1)](const QString& activity,
                                                                                     double fraction) {
        if (const int percent = int(fraction * 100); shown->exchange(percent) != percent)
            post([=, this] { emit progressed(activity, fraction); });
    };
    auto run = [this, post, work = std::move(work), task = Task{m_stop.get_token(), report}] {
        lowerThreadPriority();
        Delivery delivery;
        try {
            delivery = work(task);
        } catch (const std::exception& error) {
            delivery = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        post([this, delivery] {
            setRunning(false);
            delivery();
        });
    };
    constexpr int longestWaitMilliseconds = 150;
    if (m_isUrgent)
        runWhenFree(std::move(run), QDeadlineTimer(longestWaitMilliseconds));
    else
        m_futures << QtConcurrent::run(jobPool(), std::move(run));
}

/// From the event loop, since the urgent work may be started by the same signal, only later.
void LatestJob::runWhenFree(std::function<void()> run, QDeadlineTimer latest)
{
    QTimer::singleShot(m_isUrgent() ? 2 : 0, this, [this, latest, run = std::move(run), stop = m_stop.get_token()] {
        if (stop.stop_requested())
            return;
        if (m_isUrgent() && !latest.hasExpired())
            runWhenFree(run, latest);
        else
            m_futures << QtConcurrent::run(jobPool(), run);
    });
}

void LatestJob::setRunning(bool running)
{
    if (std::exchange(m_running, running) != running)
        emit runningChanged(running);
}

} // namespace calltune

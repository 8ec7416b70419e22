#include "core/base/parallel.h"

#include <QSemaphore>
#include <QThreadPool>

#include <atomic>
#include <mutex>

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace calltune {

int workerCount()
{
    static const int count = std::max(1, QThread::idealThreadCount());
    return count;
}

void lowerThreadPriority()
{
#ifdef __linux__
    // Linux ignores Qt's priorities, but for one that would starve the thread. Niceness there goes by thread.
    setpriority(PRIO_PROCESS, id_t(gettid()), getpriority(PRIO_PROCESS, id_t(getpid())) + 5);
#else
    QThread::currentThread()->setPriority(QThread::LowPriority);
#endif
}

void parallelFor(std::int64_t count, const std::function<void(std::int64_t)>& work)
{
    // Its own pool, so that helpers never queue behind the long jobs that call this function.
    static QThreadPool pool;

    std::atomic<std::int64_t> next = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    std::int64_t failedIndex = count;
    const auto drain = [&] {
        for (auto index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
    };

    QSemaphore finished;
    const auto help = [&] {
        drain();
        finished.release();
    };
    int helpers = 0;
    while (helpers + 1 < std::min<std::int64_t>(count, workerCount()) && pool.activeThreadCount() + 1 < workerCount() &&
           pool.tryStart(help))
        ++helpers;
    drain();
    finished.acquire(helpers);
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace calltune

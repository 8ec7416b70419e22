#pragma once

#include "core/base/parallel.h"

#include <condition_variable>
#include <mutex>

namespace calltune {

/// Streams blocks through three stages. `fetch(block)` fills the next one and returns false at the end; `work(block)`
/// runs on up to `workers` threads at once; `commit(block)` sees the blocks one at a time, in the order of fetching.
/// Each thread reuses one default-constructed Block. Of several exceptions, that of the earliest block is rethrown.
template <typename Block, typename Fetch, typename Work, typename Commit>
void orderedPipeline(int workers, const Fetch& fetch, const Work& work, const Commit& commit)
{
    std::mutex fetchMutex;
    std::int64_t fetched = 0;
    std::mutex commitMutex;
    std::condition_variable turnChanged;
    std::int64_t turn = 0;
    bool failed = false;

    parallelFor(workers, [&](std::int64_t) {
        Block block;
        while (true) {
            std::int64_t ticket = 0;
            std::exception_ptr failure;
            try {
                std::unique_lock lock(fetchMutex);
                ticket = fetched++;
                if (!fetch(block))
                    return;
                lock.unlock();
                work(block);
            } catch (...) {
                failure = std::current_exception();
            }

            std::unique_lock lock(commitMutex);
            turnChanged.wait(lock, [&] { return failed || turn == ticket; });
            if (failed)
                return;
            turnChanged.notify_all();
            failed = true; // Stays set if what follows throws.
            if (failure)
                std::rethrow_exception(failure);
            commit(block);
            failed = false;
            ++turn;
        }
    });
}

} // namespace calltune

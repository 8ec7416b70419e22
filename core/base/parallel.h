#pragma once

#include <cstdint>
#include <functional>

namespace calltune {

/// The most threads that `parallelFor` uses at once.
int workerCount();

/// Lets the window's thread go first when it competes with this one, or with those that this one starts.
void lowerThreadPriority();

/// Calls `work` with every index below `count`, on this thread and any idle ones, and returns when all are done.
/// Indices start in ascending order. Calls may nest. After a throw no further index starts, and the exception of the
/// lowest index is rethrown, so a failure reads the same on every run.
void parallelFor(std::int64_t count, const std::function<void(std::int64_t index)>& work);

} // namespace calltune

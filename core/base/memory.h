#pragma once

#include "core/base/error.h"

#include <span>

namespace calltune {

class MemoryShortage : public Error
{
public:
    using Error::Error;
};

/// How many more bytes this process can fill: the least that the machine, its control groups and its resource limits
/// leave. Infinite where the system does not tell, which is anywhere but on Linux. Tests give another `root`.
double availableMemory(const QString& root = {});

/// Throws MemoryShortage unless `bytes` more fit in memory. `what` is the subject of the message, such as "This table".
/// Small amounts add up until a look at the system is worth its cost, so this may be called often, from any thread.
void requireMemory(double bytes, const QString& what);

/// Gives the system back what was freed in small pieces, which the allocator would keep for other small ones.
void releaseFreedMemory();

/// Has the system map untouched memory now, in one step and on this thread, and not page by page when it is filled.
void mapAhead(std::span<std::byte> bytes);

/// Asks for huge pages under memory that is not yet touched. They cost a tenth as much to fill.
void preferHugePages(std::span<std::byte> bytes);

} // namespace calltune

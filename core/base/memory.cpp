#include "core/base/memory.h"

#include <QFile>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <memory>

#ifdef Q_OS_LINUX
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace calltune {
namespace {

QByteArray systemText(const QString& path)
{
    QFile file(path);
    return '\n' + (file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
}

/// The number after `name` at the start of a line. NaN if there is none, as for "max" and "unlimited".
double figureIn(const QByteArray& text, const QByteArray& name)
{
    const qsizetype at = text.indexOf('\n' + name);
    bool isNumber = false;
    const double value = text.mid(at + 1 + name.size(), 60).simplified().split(' ').front().toDouble(&isNumber);
    return at >= 0 && isNumber ? value : std::nan("");
}

/// A group's cached files do not count, since the system drops them before it ends a process.
double roomInControlGroups(const QString& root)
{
    double room = std::numeric_limits<double>::infinity();
    for (const QString& line : QString::fromUtf8(systemText(root + "/proc/self/cgroup")).split('\n')) {
        const bool isUnified = line.startsWith("0::");
        if (!isUnified && line.section(':', 1, 1) != "memory")
            continue;
        QString folder = root + (isUnified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory");
        for (const QString& part : line.section(':', 2).split('/')) {
            folder += part + '/';
            const double limit =
                figureIn(systemText(folder + (isUnified ? "memory.max" : "memory.limit_in_bytes")), "");
            const QByteArray use = systemText(folder + "memory.stat");
            room = std::fmin(room, limit - figureIn(use, isUnified ? "anon " : "total_rss ") -
                                       std::fmax(0, figureIn(use, isUnified ? "shmem " : "total_shmem ")));
        }
    }
    return room;
}

QString memoryAmount(double bytes)
{
    return bytes < 1e9 ? QString("%1 MB").arg(bytes / 1e6, 0, 'f', 0) : QString("%1 GB").arg(bytes / 1e9, 0, 'f', 1);
}

#ifdef Q_OS_LINUX
/// For the whole pages in `bytes`.
void advise(std::span<std::byte> bytes, int advice)
{
    const auto page = std::size_t(getpagesize());
    void* start = bytes.data();
    if (std::size_t size = bytes.size(); std::align(page, page, start, size) != nullptr)
        madvise(start, size - size % page, advice);
}
#endif

} // namespace

double availableMemory(const QString& root)
{
    constexpr double kibibyte = 1024;
    const QByteArray machine = systemText(root + "/proc/meminfo");
    const QByteArray limits = systemText(root + "/proc/self/limits");
    const QByteArray use = systemText(root + "/proc/self/status");
    double room = roomInControlGroups(root);
    for (const double other : {kibibyte * (figureIn(machine, "MemAvailable:") + figureIn(machine, "SwapFree:")),
                               figureIn(limits, "Max address space") - kibibyte * figureIn(use, "VmSize:"),
                               figureIn(limits, "Max data size") - kibibyte * figureIn(use, "VmData:")})
        room = std::fmin(room, other);
    return std::fmax(0, room);
}

void requireMemory(double bytes, const QString& what)
{
    // Kept free for what goes unchecked: small amounts, and the working memory of each thread.
    constexpr double reserve = 32e6;
    static std::atomic<qint64> unchecked = 0;
    unchecked += qint64(std::min(bytes, reserve));
    if (double(unchecked) < reserve / 2)
        return;
    unchecked = 0;
    if (bytes + reserve <= availableMemory())
        return;
    releaseFreedMemory();
    if (const double room = availableMemory(); bytes + reserve > room) {
        throw MemoryShortage(
            QString("%1 needs about %2 more memory, and %3 is free. Work on fewer recordings or classes at once.")
                .arg(what, memoryAmount(bytes + reserve), memoryAmount(room)));
    }
}

void releaseFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void mapAhead([[maybe_unused]] std::span<std::byte> bytes)
{
#ifdef MADV_POPULATE_WRITE
    advise(bytes, MADV_POPULATE_WRITE);
#endif
}

void preferHugePages([[maybe_unused]] std::span<std::byte> bytes)
{
#ifdef MADV_HUGEPAGE
    advise(bytes, MADV_HUGEPAGE);
#endif
}

} // namespace calltune

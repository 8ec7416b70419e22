#include "tests/support/faults.h"

#include <QDirIterator>

#ifdef Q_OS_LINUX
#include <csignal>
#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace calltune::test {
namespace {

/// Returns the limit before.
quint64 limitFileSize([[maybe_unused]] quint64 bytes)
{
#ifdef Q_OS_LINUX
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const quint64 before = std::exchange(limit.rlim_cur, bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
    return before;
#else
    return 0;
#endif
}

void letRootIgnorePermissions([[maybe_unused]] bool lets)
{
#ifdef Q_OS_LINUX
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    __user_cap_data_struct sets[2]{};
    syscall(SYS_capget, &header, sets);
    sets[0].effective = lets ? sets[0].permitted : sets[0].effective & ~CAP_TO_MASK(CAP_DAC_OVERRIDE);
    syscall(SYS_capset, &header, sets);
#endif
}

} // namespace

bool canCauseFaults()
{
    return QSysInfo::kernelType() == "linux";
}

FullDisk::FullDisk(qint64 bytes) : m_before(limitFileSize(bytes)) {}

FullDisk::~FullDisk()
{
    limitFileSize(m_before);
}

ReadOnlyFolder::ReadOnlyFolder(QString path) : m_path(std::move(path))
{
    QFile::setPermissions(m_path, QFile::ReadOwner | QFile::ExeOwner);
    letRootIgnorePermissions(false);
}

ReadOnlyFolder::~ReadOnlyFolder()
{
    letRootIgnorePermissions(true);
    QFile::setPermissions(m_path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

FolderContents contentsOf(const QString& folder)
{
    FolderContents contents;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        QFile file(files.next());
        if (file.open(QIODevice::ReadOnly))
            contents[QDir(folder).relativeFilePath(file.fileName())] = file.readAll();
    }
    return contents;
}

} // namespace calltune::test

#include "core/base/atomic_file.h"

#include "core/base/error.h"

#include <QDateTime>
#include <QFileInfo>
#include <QMap>

#include <csignal>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace calltune {

void requireNotAnInput(const QString& path, const QStringList& inputs)
{
    const QFileInfo target(path);
    if (!target.exists())
        return;
    if (!target.isFile())
        throw Error(path, "is not a plain file. Name a file to write.");
    std::error_code vanished;
    for (const QString& input : inputs) {
        if (std::filesystem::equivalent(target.filesystemFilePath(), QFileInfo(input).filesystemFilePath(), vanished))
            throw Error(path, "is one of the inputs, which are never replaced. Choose another name.");
    }
}

void requireNotInputs(const QStringList& paths, const QStringList& inputs)
{
    // One file has one size and one time of change under all of its names.
    const auto stampOf = [](const QFileInfo& file) {
        return std::pair(file.size(), file.lastModified().toMSecsSinceEpoch());
    };
    QMap<std::pair<qint64, qint64>, QStringList> inputsByStamp;
    for (const QString& input : inputs)
        inputsByStamp[stampOf(QFileInfo(input))] << input;
    for (const QString& path : paths)
        requireNotAnInput(path, inputsByStamp.value(stampOf(QFileInfo(path))));
}

AtomicFile::AtomicFile(const QString& path, const QStringList& inputs) : m_file(path)
{
#ifdef SIGXFSZ
    // A limit on file size then fails the write, which is reported and cleaned up, and does not kill the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    requireNotAnInput(path, inputs);
    if (!m_file.open(QIODevice::WriteOnly))
        fail();
}

void AtomicFile::write(QByteArrayView bytes)
{
    if (m_file.write(bytes.data(), bytes.size()) != bytes.size())
        fail();
#ifdef Q_OS_LINUX
    // The disk starts on what is written so far, so that `commit` has only the last of it to wait for.
    constexpr qint64 stride = 4 << 20;
    if (const qint64 end = m_file.pos() / stride * stride; end > m_file.pos() - bytes.size()) {
        sync_file_range(m_file.handle(), 0, end, SYNC_FILE_RANGE_WRITE);
        // What has reached the disk gives up its cache, so a large file reuses a few pages and pushes out nothing else.
        if (constexpr qint64 cached = 8 * stride; end > cached)
            posix_fadvise(m_file.handle(), 0, end - cached, POSIX_FADV_DONTNEED);
    }
#endif
}

void AtomicFile::commit()
{
    // QSaveFile::commit() of Qt 6.4 ignores a failed flush, and would put a cut file in place on a full disk.
    if (!m_file.flush() || !m_file.commit())
        fail();
}

void AtomicFile::fail() const
{
    throw Error(m_file.fileName(), QString("cannot be written (%1). Nothing was replaced.").arg(m_file.errorString()));
}

void writeFile(const QString& path, QByteArrayView bytes, const QStringList& inputs)
{
    AtomicFile file(path, inputs);
    file.write(bytes);
    file.commit();
}

void appendToFile(const QString& path, QByteArrayView bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::ExistingOnly) ||
        file.write(bytes.data(), bytes.size()) != bytes.size() || !file.flush())
        throw Error(path, QString("cannot be written (%1).").arg(file.errorString()));
#ifdef Q_OS_UNIX
    if (fsync(file.handle()) != 0)
        throw Error(path, QString("cannot be written (%1).").arg(qt_error_string()));
#endif
}

} // namespace calltune

#include "core/base/folders.h"

#include "core/base/error.h"

#include <QDirIterator>

namespace calltune {

QStringList filesAt(const QString& path, const std::function<bool(const QString&)>& isWanted, const Task& task)
{
    const QFileInfo info(path);
    if (!info.exists())
        throw Error(path, "does not exist.");
    if (!info.isDir() && !info.isFile())
        throw Error(path, "is neither a file nor a folder.");
    if (!info.isDir())
        return {path};
    QStringList files;
    QDirIterator entries(QDir::cleanPath(path), QDir::Files,
                         QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
    while (entries.hasNext()) {
        task.check();
        // Excel leaves ~$ files beside those that it has open.
        if (const QString file = entries.next(); isWanted(file) && !entries.fileName().startsWith("~$"))
            files << file;
    }
    files.sort();
    return files;
}

QString cleanAbsolutePath(const QString& path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

} // namespace calltune

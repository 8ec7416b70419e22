#pragma once

#include "core/base/error.h"

#include <QDir>
#include <QFile>
#include <QTemporaryDir>

namespace calltune::test {

/// A folder for one test's files, removed with the object.
class Scratch
{
public:
    QString path(const QString& name = {}) const { return name.isEmpty() ? m_folder.path() : m_folder.filePath(name); }

    /// Writes a file, with any folders above it, and returns its path.
    QString write(const QString& name, const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        QFile file(path(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
            qFatal("cannot write a test file");
        return file.fileName();
    }

    QByteArray read(const QString& name) const
    {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private:
    QTemporaryDir m_folder;
};

/// The message of the Error that `work` throws, or an empty string.
template <typename Work>
QString errorOf(const Work& work)
{
    try {
        work();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace calltune::test

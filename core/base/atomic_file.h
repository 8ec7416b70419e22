#pragma once

#include <QSaveFile>
#include <QStringList>

namespace calltune {

/// A file that appears whole on `commit` or not at all: until then, and after any failure, an earlier file of that
/// name stays as it was. Every failure throws Error.
class AtomicFile
{
public:
    /// Refuses a path that is one of `inputs`.
    explicit AtomicFile(const QString& path, const QStringList& inputs = {});

    void write(QByteArrayView bytes);
    void commit();

private:
    [[noreturn]] void fail() const;

    QSaveFile m_file;
};

/// Throws Error if `path` is one of `inputs`, under whatever name or link, or is something other than a file.
void requireNotAnInput(const QString& path, const QStringList& inputs);

/// Likewise for many paths, in time that grows with their sum and not their product.
void requireNotInputs(const QStringList& paths, const QStringList& inputs);

/// Writes a whole AtomicFile at once.
void writeFile(const QString& path, QByteArrayView bytes, const QStringList& inputs = {});

/// Adds to the end of a file, and waits until that is on the disk. After an Error, part of it may be there.
void appendToFile(const QString& path, QByteArrayView bytes);

} // namespace calltune

#pragma once

#include <QMap>
#include <QString>

namespace calltune::test {

/// Whether the faults below can be caused on this system.
bool canCauseFaults();

/// While it lives, no file of this process can grow past `bytes`: a write is cut short as on a full disk.
class FullDisk
{
public:
    explicit FullDisk(qint64 bytes);
    ~FullDisk();
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    quint64 m_before = 0;
};

/// While it lives, this thread cannot make a file in the folder, even if it is root's.
class ReadOnlyFolder
{
public:
    explicit ReadOnlyFolder(QString path);
    ~ReadOnlyFolder();
    Q_DISABLE_COPY_MOVE(ReadOnlyFolder)

private:
    QString m_path;
};

/// Every file under a folder, hidden ones too, by its path in there.
using FolderContents = QMap<QString, QByteArray>;
FolderContents contentsOf(const QString& folder);

} // namespace calltune::test

#pragma once

#include <QStringList>
#include <QTemporaryDir>

namespace calltune {

/// Many files for one folder. None is put in place until all are written, so a failure or a cancel leaves the folder as
/// it was. Files of other names stay. Every failure throws Error.
class StagedFolder
{
public:
    /// No file may replace one of `inputs`.
    StagedFolder(const QString& folder, QStringList inputs);

    /// Where to write the file of this name, which may have folders in it. Any thread may ask.
    QString pathOf(const QString& name) const;
    /// Has `commit` remove a file of an earlier export, unless it is written anew or is an input.
    void retire(const QString& name) { m_retired << name; }
    void commit();

private:
    QString m_folder;
    QStringList m_inputs;
    QStringList m_retired;
    QTemporaryDir m_stage;
};

/// For each name, one that stays inside a folder, and is the only one of its kind on any system.
QStringList safeFileNames(const QStringList& names);

} // namespace calltune

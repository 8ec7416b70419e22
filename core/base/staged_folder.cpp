#include "core/base/staged_folder.h"

#include "core/base/atomic_file.h"
#include "core/base/error.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QSet>

#include <filesystem>

namespace calltune {
namespace {

/// On the same disk as the files' places, so that they can be renamed into them.
QString stageTemplate(const QString& folder)
{
    const QFileInfo target(QDir::cleanPath(folder));
    if (target.exists() && !target.isDir())
        throw Error(folder, "is a file, and this export needs a folder.");
    return QDir(target.isDir() ? target.absoluteFilePath() : target.absolutePath()).filePath(".calltune-XXXXXX");
}

} // namespace

StagedFolder::StagedFolder(const QString& folder, QStringList inputs)
    : m_folder(folder), m_inputs(std::move(inputs)), m_stage(stageTemplate(folder))
{
    if (!m_stage.isValid())
        throw Error(folder, "cannot be written: " + m_stage.errorString());
}

QString StagedFolder::pathOf(const QString& name) const
{
    const QString path = m_stage.filePath(name);
    if (name.contains('/'))
        QDir().mkpath(QFileInfo(path).path());
    return path;
}

void StagedFolder::commit()
{
    const QDir stage(m_stage.path());
    QStringList staged;
    QStringList places;
    for (QDirIterator files(stage.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        staged << files.next();
        places << QDir(m_folder).filePath(stage.relativeFilePath(staged.back()));
    }
    requireNotInputs(places, m_inputs);
    for (const QString& place : std::as_const(places)) {
        if (const QString folder = QFileInfo(place).path(); !QDir().mkpath(folder))
            throw Error(folder, "cannot be made a folder.");
    }
    for (qsizetype index = 0; index < staged.size(); ++index) {
        std::error_code failure;
        std::filesystem::rename(QFileInfo(staged[index]).filesystemFilePath(),
                                QFileInfo(places[index]).filesystemFilePath(), failure);
        if (failure)
            throw Error(places[index], "cannot be written: " + QString::fromStdString(failure.message()));
    }

    QSet<QString> kept;
    for (const QString& path : m_retired.isEmpty() ? QStringList() : places + m_inputs)
        kept << QFileInfo(path).canonicalFilePath();
    for (const QString& name : std::as_const(m_retired)) {
        if (const QFileInfo old(QDir(m_folder), name); !kept.contains(old.canonicalFilePath()))
            QFile::remove(old.filePath());
    }
}

QStringList safeFileNames(const QStringList& names)
{
    static const QRegularExpression unsafe(R"([<>:"\\|?*\x00-\x1f]|(?<![^/])\.|^/)");
    QStringList safe;
    QSet<QString> used;
    for (QString name : names) {
        name.replace(unsafe, "_");
        while (used.contains(name.toCaseFolded()))
            name += '_';
        used << name.toCaseFolded();
        safe << name;
    }
    return safe;
}

} // namespace calltune

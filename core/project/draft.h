#pragma once

#include "core/project/project_file.h"

#include <QLockFile>

namespace calltune {

/// Work that was not saved, with the file that it started from.
struct UnsavedWork {
    QString draftPath;
    QDateTime time;
    ProjectFile file;
    Project project;

    /// As in "survey (12 verdicts, the recipe)". With no file and no `name`, it goes by its scores.
    QString summary(QString name = {}) const;
    /// Whether it is work on this project, which may have been moved since.
    bool belongsTo(const ProjectFile& other) const;
    /// The same work on the project's file as it is now, with what others have saved to that.
    UnsavedWork on(const ProjectFile& current) const;
};

/// The file that keeps one window's unsaved work through a crash. It is a log, so a verdict costs a line however large
/// the project is. A lock shows other programs that its owner lives. One thread at a time may use it.
class Draft
{
public:
    /// Touches nothing yet. The file outlives the object unless it is removed.
    explicit Draft(const QString& path);
    static QString newPathIn(const QString& folder);

    const QString& path() const { return m_path; }
    /// False if a running program has it.
    bool claim();
    /// On the disk when it returns. After an Error, the file still reads as the last state that was written.
    void write(const ProjectFile& file, const Project& project);
    void remove();

private:
    void rewrite(const ProjectFile& file, const Project& project);
    QByteArray changesTo(const Project& project);

    QString m_path;
    QLockFile m_lock;
    // What the file holds:
    QJsonObject m_savedJson;
    QString m_savedPath;
    QString m_folder;
    QJsonObject m_fields;
    Annotations m_annotations;
    qint64 m_bytes = 0;
    qint64 m_mostBytes = 0; ///< From this size on it is written anew.
};

/// Where the user's drafts are.
QString draftsFolder();

/// The drafts in a folder that no running program has, the newest first. Those that cannot be read are left alone.
QList<UnsavedWork> abandonedWork(const QString& folder);

} // namespace calltune

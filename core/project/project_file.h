#pragma once

#include "core/project/project.h"

namespace calltune {

/// A project as one window last read or saved it. With that it can tell what others have saved since, and keep it.
class ProjectFile
{
public:
    enum class State {
        Unchanged,
        HasOthersWork,
        Lost ///< Gone, damaged, or replaced by another project.
    };

    /// No file yet.
    ProjectFile() = default;
    /// As if `json` had been read at `path`. Both throw Error, naming the file.
    ProjectFile(const QString& path, const QJsonObject& json);
    static ProjectFile read(const QString& path);

    /// Absolute, or empty.
    const QString& path() const { return m_path; }
    /// What the paths in the file are relative to.
    QString folder() const;
    const QJsonObject& json() const { return m_json; }
    const Project& project() const { return m_project; }

    /// Reads the file again to see.
    State state() const;

    /// Writes `project` to `path`, whole or not at all, and never over one of `inputFiles`. What others have saved to
    /// this file is merged in; if the two disagree, their version is also kept beside it. Returns sentences that say
    /// where their work went, if not simply into the file. Throws Error.
    QStringList save(const Project& project, const QString& path, const QStringList& inputFiles = {});

private:
    /// Empty if the state is Lost.
    std::optional<Project> onDisk() const;

    QString m_path;
    QJsonObject m_json;
    Project m_project;
};

} // namespace calltune

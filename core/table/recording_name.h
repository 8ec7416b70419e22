#pragma once

#include <QStringList>

#include <vector>

namespace calltune {

/// How one source calls a recording.
struct RecordingName {
    QString stem;         ///< Without folders, extension or what a tool added.
    QStringList folders;  ///< The innermost first.
    QStringList variants; ///< Other stems that it may have, tried only if `stem` pairs with nothing.
    QString path;         ///< As the source gave it; empty if the name comes from a table's own file.

    /// From an id or the path of a recording, with either kind of slash.
    static RecordingName fromPath(const QString& path);

    /// From the paths of tables that are each named after their recording. Drops the suffixes that tools are known to
    /// add, and any other that all of them share.
    static std::vector<RecordingName> fromTableFiles(const QStringList& paths);
};

} // namespace calltune

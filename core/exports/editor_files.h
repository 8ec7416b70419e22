#pragma once

#include "core/exports/line_writer.h"
#include "core/workspace/workspace.h"

// What the files for Raven and Audacity have in common, whatever they list.

namespace calltune {

/// What the tables called a recording, with any folders.
QString givenNameOf(const Workspace& workspace, const QString& recording);

/// The length of each recording that is `wanted`: its audio's, or else up to its last window. The others get 0.
std::vector<double> recordingSeconds(const Workspace& workspace, const Rows& rows, const std::vector<char>& wanted,
                                     const Task& task);

/// The columns that place a selection in a Raven table. Raven lays the files that a table names end to end, and counts
/// time across them.
class RavenPlaces
{
public:
    /// `seconds` is the length of each recording that the table names, and 0 for the others.
    RavenPlaces(const Workspace& workspace, const Rows& rows, std::vector<double> seconds);

    static QStringList headerAround(const QStringList& ownColumns);
    /// The fields before a line's own.
    void begin(Lines& lines, qint64 index, int recording, Span span, Band band = {}) const;
    /// Those after them, and the end of the line.
    void end(Lines& lines, int recording, Span span) const;

private:
    std::vector<double> m_seconds;
    std::vector<double> m_secondsBefore{0};
    QStringList m_paths;
};

/// Has `write` fill a label track for each recording: the file at `path` if there is one recording, otherwise a folder.
void writeAudacityTracks(const QString& path, const QStringList& recordings, const QStringList& inputs,
                         const Task& task, const std::function<void(int recording, LineWriter& track)>& write);

} // namespace calltune

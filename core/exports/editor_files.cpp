#include "core/exports/editor_files.h"

#include "core/audio/audio_reader.h"
#include "core/base/parallel.h"
#include "core/base/staged_folder.h"
#include "core/base/text.h"

#include <QFileInfo>

namespace calltune {

QString givenNameOf(const Workspace& workspace, const QString& recording)
{
    const QString given = workspace.files[recording].givenPath;
    return given.isEmpty() ? recording : given;
}

std::vector<double> recordingSeconds(const Workspace& workspace, const Rows& rows, const std::vector<char>& wanted,
                                     const Task& task)
{
    std::vector<double> seconds(rows.recordingCount());
    parallelFor(rows.recordingCount(), [&](qint64 index) {
        const auto recording = int(index);
        const QString& name = rows.recordings()[recording];
        if (wanted[recording] == 0)
            return;
        if (const QString audio = workspace.files[name].audio; !audio.isEmpty())
            seconds[recording] = probeAudio(audio, task.quiet()).seconds();
        else if (rows.timing() != Rows::Timing::Timed)
            throw Error(QString("The scores are of whole recordings, and with no audio the length of %1 is not known.")
                            .arg(quoted(name)));
        else if (rows.of(recording).size() > 0)
            seconds[recording] = rows.span(recording, rows.of(recording).end - 1).end;
    });
    return seconds;
}

RavenPlaces::RavenPlaces(const Workspace& workspace, const Rows& rows, std::vector<double> seconds)
    : m_seconds(std::move(seconds))
{
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        m_secondsBefore.push_back(m_secondsBefore.back() + m_seconds[recording]);
        const QString& name = rows.recordings()[recording];
        const QString audio = workspace.files[name].audio;
        m_paths << (audio.isEmpty() ? givenNameOf(workspace, name) : QFileInfo(audio).absoluteFilePath());
    }
}

QStringList RavenPlaces::headerAround(const QStringList& ownColumns)
{
    return QStringList{"Selection",    "View",          "Channel",       "Begin Time (s)",
                       "End Time (s)", "Low Freq (Hz)", "High Freq (Hz)"} +
           ownColumns + QStringList{"Begin Path", "File Offset (s)"};
}

void RavenPlaces::begin(Lines& lines, qint64 index, int recording, Span span, Band band) const
{
    constexpr Band birdNetBand{0, 15'000}; // A score has no band; this is the one that BirdNET's tables state.
    band = band.isEmpty() ? birdNetBand : band;
    span = span == wholeRecording ? Span{0, m_seconds[recording]} : span;
    const auto overall = [&](double time) { return std::rint((m_secondsBefore[recording] + time) * 1e6) / 1e6; };
    lines.number(double(index + 1)).text("Spectrogram 1").number(1);
    lines.number(overall(span.start)).number(overall(span.end)).number(band.lowHz).number(band.highHz);
}

void RavenPlaces::end(Lines& lines, int recording, Span span) const
{
    lines.name(m_paths[recording]).number(span.start).endLine();
}

void writeAudacityTracks(const QString& path, const QStringList& recordings, const QStringList& inputs,
                         const Task& task, const std::function<void(int recording, LineWriter& track)>& write)
{
    const auto writeTrack = [&](int recording, const QString& trackPath, const QStringList& spared) {
        LineWriter track(trackPath, spared, '\t', task.quiet());
        write(recording, track);
        track.commit();
    };
    if (recordings.size() == 1 && !QFileInfo(path).isDir()) {
        writeTrack(0, path, inputs);
        return;
    }
    StagedFolder folder(path, inputs);
    const QStringList names = safeFileNames(recordings);
    parallelFor(recordings.size(), [&](qint64 recording) {
        task.report("Exporting", double(recording) / double(recordings.size()));
        writeTrack(int(recording), folder.pathOf(names[recording] + ".labels.txt"), {});
    });
    folder.commit();
}

} // namespace calltune

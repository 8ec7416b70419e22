#include "core/season/effort.h"

#include "core/audio/audio_reader.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <atomic>

namespace calltune {
namespace {

std::vector<Span> unionOfWindows(const Rows& rows, int recording)
{
    std::vector<Span> stretches;
    for (int row = rows.of(recording).begin; row < rows.of(recording).end; ++row) {
        const Span span = rows.span(recording, row);
        if (stretches.empty() || span.start > stretches.back().end + timeTolerance)
            stretches.push_back(span);
        stretches.back().end = std::max(stretches.back().end, span.end);
    }
    return stretches;
}

class EffortFinder
{
public:
    EffortFinder(const Workspace& workspace, Set set, std::optional<int> run, const RecordingPlaces& places)
        : m_workspace(workspace), m_set(set), m_tables(workspace.tables(set, run)), m_places(places)
    {
    }

    Effort find(const Task& task) &&
    {
        listRecordings();
        std::ranges::stable_sort(m_effort.recordings, {}, [](const HeardRecording& heard) {
            return std::tuple(heard.place.site, heard.place.date, heard.place.secondOfDay);
        });
        std::atomic<int> done = 0;
        parallelFor(std::ssize(m_effort.recordings), [&](qint64 index) {
            measure(m_effort.recordings[index], task.quiet());
            if (const int count = ++done; count % 256 == 0)
                task.report("Measuring recordings", count / double(m_effort.recordings.size()));
        });
        estimate();
        return std::move(m_effort);
    }

private:
    static bool names(const std::vector<ScoreTable>& tables, const QString& name)
    {
        return std::ranges::any_of(tables, [&](const ScoreTable& table) { return table.rows->indexOf(name) >= 0; });
    }

    void listRecordings()
    {
        const std::vector<ScoreTable> others = m_workspace.tables(m_set == Set::Tuning ? Set::Target : Set::Tuning);
        std::vector<char> isScoredSite(m_places.sites().size());
        QStringList unscored;
        for (const QString& name : m_workspace.recordings) {
            if (names(m_tables, name))
                isScoredSite[m_effort.recordings.emplace_back(HeardRecording{name, m_places.of(name)}).place.site] = 1;
            else if (!names(others, name) && !m_workspace.files.value(name).audio.isEmpty())
                unscored << name;
        }
        // One list of many recordings has no line for a silent one, where a file for each has an empty file.
        const bool omitsSilent = std::ranges::any_of(m_workspace.runs(m_set), [](const Run& run) {
            int files = 0;
            for (const SourceSheet& source : run.sources)
                files += source.sheet.fileCount();
            return run.table.sparse && files < run.table.rows->recordingCount();
        });
        const qsizetype silent = unscored.removeIf([&](const QString& name) {
            const bool isSilent = omitsSilent && isScoredSite[m_places.of(name).site] != 0;
            if (isSilent)
                m_effort.recordings.push_back({name, m_places.of(name)});
            return isSilent;
        });
        if (silent > 0)
            m_effort.notes << QString("%1 with audio but no line in the list of detections: counted as silent.")
                                  .arg(counted(silent, "recording"));
        if (!unscored.isEmpty())
            m_effort.notes
                << QString("%1 with audio but no scores: not counted.").arg(counted(unscored.size(), "recording"));
        if (omitsSilent && !m_workspace.inputs.has(Input::Kind::Audio))
            m_effort.notes
                << "A combined list may leave out recordings with no detection. Add the audio to count their hours.";
    }

    /// Where it must be estimated, gives it the least that it can be.
    void measure(HeardRecording& heard, const Task& task) const
    {
        task.check();
        double least = 0;
        for (const ScoreTable& table : m_tables) {
            const Rows& rows = *table.rows;
            const int recording = rows.indexOf(heard.name);
            if (recording < 0 || rows.timing() != Rows::Timing::Timed || rows.of(recording).size() == 0)
                continue;
            if (!table.sparse) {
                heard.stretches = unionOfWindows(rows, recording);
                return;
            }
            least = std::max(least, rows.span(recording, rows.of(recording).end - 1).end);
        }
        std::optional<double> seconds = m_workspace.inputs.recordingSeconds;
        try {
            if (const QString audio = m_workspace.files.value(heard.name).audio; !audio.isEmpty())
                seconds = probeAudio(audio, task).seconds();
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is reported when the recording is opened.
        }
        heard.isEstimated = !seconds;
        heard.stretches = {{0, seconds.value_or(least)}};
    }

    void estimate()
    {
        std::vector<HeardRecording>& all = m_effort.recordings;
        std::vector<double> longest(m_places.sites().size());
        double longestAnywhere = 0;
        for (const HeardRecording& heard : all) {
            longest[heard.place.site] = std::max(longest[heard.place.site], heard.stretches.back().end);
            longestAnywhere = std::max(longestAnywhere, longest[heard.place.site]);
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (!all[index].isEstimated)
                continue;
            const RecordingPlace& place = all[index].place;
            double& end = all[index].stretches.back().end;
            double usual = longest[place.site] > 0 ? longest[place.site] : longestAnywhere;
            // A next recording that starts within this one is another recorder's.
            if (const double gap = index + 1 < all.size() ? secondsBetween(place, all[index + 1].place) : 0;
                gap > 0 && gap >= end)
                usual = std::min(usual, gap);
            end = usual;
            if (end == 0)
                all[index].stretches.clear();
        }
        if (const auto count = std::ranges::count_if(all, &HeardRecording::isEstimated); count > 0) {
            m_effort.notes << QString("The length of %1 is %2. Add the audio, or give it with --recording-seconds.")
                                  .arg(counted(count, "recording"),
                                       longestAnywhere > 0 ? "estimated from the longest at each site" : "not known");
        }
    }

    /// 0 unless both are known times at one named site.
    double secondsBetween(const RecordingPlace& first, const RecordingPlace& next) const
    {
        if (first.site != next.site || m_places.sites()[first.site].isEmpty() || first.secondOfDay < 0 ||
            next.secondOfDay < 0)
            return 0;
        return double(first.date.daysTo(next.date) * 24 * 3600 + next.secondOfDay - first.secondOfDay);
    }

    const Workspace& m_workspace;
    Set m_set;
    std::vector<ScoreTable> m_tables;
    const RecordingPlaces& m_places;
    Effort m_effort;
};

} // namespace

Effort effortOf(const Workspace& workspace, Set set, std::optional<int> run, const RecordingPlaces& places,
                const Task& task)
{
    return EffortFinder(workspace, set, run, places).find(task);
}

} // namespace calltune

#include "core/exports/detections.h"

#include "core/audio/audio_reader.h"
#include "core/base/parallel.h"
#include "core/metrics/stated_cells.h"
#include "core/recipe/pipeline.h"

namespace calltune {

std::vector<Cell> cellsReaching(const ScoreTable& table, std::optional<double> threshold)
{
    std::vector<Cell> cells;
    for (int index = 0; index < table.classCount(); ++index) {
        const auto& [column, calibration] = table.columns[index];
        const double cut = threshold ? calibration.cut(*threshold) : lowestScore(table.scale);
        for (int position = 0; position < column->size(); ++position) {
            if (column->values[position] >= cut)
                cells.push_back({column->rowAt(position), index});
        }
        while (isNoCall(table.classes[index]) && !cells.empty() && cells.back().classIndex == index)
            cells.pop_back();
    }
    std::ranges::sort(cells);
    return cells;
}

QString Answers::listOf(int row) const
{
    QStringList names;
    for (const Cell cell : std::ranges::equal_range(m_cells, row, {}, &Cell::row))
        names << QString(m_classes[cell.classIndex]).replace(' ', '_');
    return names.isEmpty() ? "nocall" : names.join(' ');
}

std::vector<Detection> detectionsOf(const ExportJob& job)
{
    const ScoreTable& table = job.table;
    requireTimes(table, "A list of detections");
    const ScoreTable raw = Pipeline(job.runs, job.recipe.raw(), job.task).output();
    const StatedCells stated(table, job.workspace.labels);
    const Scale scale = job.request.scale.value_or(Scale::Probability);

    std::vector<Detection> detections;
    for (const auto [row, classIndex] : cellsReaching(table, job.recipe.threshold)) {
        const int recording = table.rows->recordingOf(row);
        const Presence presence = stated.at(recording, row, classIndex);
        if (presence != Presence::Absent) {
            detections.push_back({recording, table.rows->span(recording, row), classIndex,
                                  scoreToWrite(table.columns[classIndex], row, scale),
                                  scoreToWrite(raw.columns[classIndex], row, scale), presence == Presence::Present});
        }
    }
    return detections;
}

double thresholdToWrite(const ExportJob& job)
{
    return job.request.scale == Scale::Logit ? logitOf(job.recipe.threshold) : job.recipe.threshold;
}

std::vector<double> recordingSecondsOf(const ExportJob& job, std::span<const Detection> detections)
{
    const Rows& rows = *job.table.rows;
    std::vector<char> wanted(rows.recordingCount());
    for (const Detection& detection : detections)
        wanted[detection.recording] = 1;
    std::vector<double> seconds(rows.recordingCount());
    parallelFor(rows.recordingCount(), [&](qint64 index) {
        const auto recording = int(index);
        const QString& name = rows.recordings()[recording];
        if (wanted[recording] == 0)
            return;
        if (const QString audio = job.workspace.files[name].audio; !audio.isEmpty())
            seconds[recording] = probeAudio(audio, job.task.quiet()).seconds();
        else if (rows.timing() == Rows::Timing::Timed)
            seconds[recording] = rows.span(recording, rows.of(recording).end - 1).end;
        else
            throw Error(QString("The scores are of whole recordings, and with no audio the length of %1 is not known.")
                            .arg(quoted(name)));
    });
    return seconds;
}

} // namespace calltune

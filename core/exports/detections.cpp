#include "core/exports/detections.h"

#include "core/exports/editor_files.h"
#include "core/metrics/stated_cells.h"
#include "core/recipe/pipeline.h"

#include <QSet>

namespace calltune {
namespace {

/// The threshold as the score that reaches it before the calibration.
double uncalibrated(double threshold, const Calibration& calibration, Scale scale)
{
    if (calibration.isIdentity())
        return scale == Scale::Logit ? logitOf(threshold) : threshold;
    const Calibration plain(calibration.scale());
    const double cut = calibration.cut(threshold);
    return scale == Scale::Logit ? plain.logit(cut) : plain.probability(cut);
}

} // namespace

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

    const QStringList leftOut = classesLeftOut(job.workspace, job.recipe, job.request);
    const QSet unwanted(leftOut.begin(), leftOut.end());
    std::vector<std::optional<double>> thresholds(table.classCount());
    for (int index = 0; index < table.classCount(); ++index) {
        if (!unwanted.contains(table.classes[index]))
            thresholds[index] = uncalibrated(job.recipe.threshold, table.columns[index].calibration, scale);
    }

    std::vector<Detection> detections;
    for (const auto [row, classIndex] : cellsReaching(table, job.recipe.threshold)) {
        const int recording = table.rows->recordingOf(row);
        const Presence presence = stated.at(recording, row, classIndex);
        if (thresholds[classIndex] &&
            (job.request.onlyConfirmed ? presence == Presence::Present : presence != Presence::Absent)) {
            detections.push_back({recording, table.rows->span(recording, row), classIndex,
                                  scoreToWrite(table.columns[classIndex], row, scale),
                                  scoreToWrite(raw.columns[classIndex], row, scale), *thresholds[classIndex],
                                  presence == Presence::Present});
        }
    }
    return detections;
}

std::vector<double> recordingSecondsOf(const ExportJob& job, std::span<const Detection> detections)
{
    const Rows& rows = *job.table.rows;
    std::vector<char> wanted(rows.recordingCount());
    for (const Detection& detection : detections)
        wanted[detection.recording] = 1;
    return recordingSeconds(job.workspace, rows, wanted, job.task);
}

} // namespace calltune

#include "core/exports/detections.h"
#include "core/recipe/step.h"

#include <fmt/format.h>

namespace calltune {
namespace {

qint64 writeLabelList(const ExportJob& job)
{
    requireTimes(job.table, "A label list");
    const Answers answers(job);
    LineWriter file = job.open();
    file.writeHeader({job.table.rows->timing() == Rows::Timing::Whole ? "recording_id" : "row_id", "birds"});
    const std::vector<int> order = job.rowsInSourceOrder();
    file.write(std::ssize(order), 4, [&](qint64 index, Lines& lines) {
        const int row = order[index];
        lines.text(job.rowId(job.table.rows->recordingOf(row), row)).text(answers.listOf(row)).endLine();
    });
    file.commit();
    return std::ssize(order);
}

qint64 writeBirdClef2022(const ExportJob& job)
{
    const Rows& rows = *job.table.rows;
    if (rows.timing() != Rows::Timing::Timed)
        throw Error("BirdCLEF 2022's ids end in a second, and these scores have no times.");
    const Answers answers(job);
    std::vector<std::pair<int, std::string>> classes;
    for (int index = 0; index < job.table.classCount(); ++index) {
        if (!isNoCall(job.table.classes[index]))
            classes.emplace_back(index, job.table.classes[index].toStdString());
    }
    LineWriter file = job.open();
    file.writeHeader({"row_id", "target"});
    const std::vector<int> order = job.rowsInSourceOrder();
    file.write(std::ssize(order), 2 * int(classes.size()), [&](qint64 index, Lines& lines) {
        const int row = order[index];
        const int recording = rows.recordingOf(row);
        const std::string name = rows.recordings()[recording].toStdString();
        for (const auto& [classIndex, className] : classes) {
            lines.text(fmt::format("{}_{}_{}", name, className, rows.span(recording, row).end));
            lines.text(answers.has(row, classIndex) ? "True" : "False").endLine();
        }
    });
    file.commit();
    return std::ssize(order) * std::ssize(classes);
}

} // namespace

const ExportFormat labelListFormat{
    "label-list", "Label list",
    "For each row, the species at or above the threshold, or nocall, as BirdCLEF 2020 and 2021 took them.", "csv",
    writeLabelList};
const ExportFormat birdClef2022Format{"birdclef-2022", "BirdCLEF 2022 answers",
                                      "True or False for each window and species.", "csv", writeBirdClef2022};

} // namespace calltune

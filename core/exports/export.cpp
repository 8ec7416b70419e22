#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/exports/editor_files.h"
#include "core/exports/export_job.h"
#include "core/formats/take_tables.h"
#include "core/recipe/pipeline.h"
#include "core/recipe/task_type.h"

#include <QSet>
#include <fmt/format.h>

namespace calltune {
namespace {

/// Two different logits whose probabilities are the same double, if there are any.
std::optional<std::pair<double, double>> mergedLogits(const ScoreTable& table)
{
    std::vector<std::vector<std::pair<double, double>>> byClass(table.classCount());
    parallelFor(table.classCount(), [&](qint64 index) {
        const ScoreColumn& column = table.columns[index];
        // Only near 0 and 1 do probabilities run out of digits.
        const double low = column.calibration.cut(1e-300);
        const double high = column.calibration.cut(1 - 1e-9);
        std::vector<double> extreme;
        for (const double score : column.data->values) {
            if ((score < low || score >= high) && (extreme.empty() || extreme.back() != score))
                extreme.push_back(score);
        }
        for (const double score : extreme)
            byClass[index].emplace_back(column.calibration.probability(score), column.calibration.logit(score));
    });
    std::vector<std::pair<double, double>> all;
    for (const auto& some : byClass)
        all.insert(all.end(), some.begin(), some.end());
    std::ranges::sort(all);
    const auto merged = std::ranges::adjacent_find(
        all, [](auto a, auto b) { return a.first == b.first && b.second - a.second > 1e-9; });
    if (merged == all.end())
        return {};
    return std::pair(merged->second, std::next(merged)->second);
}

QStringList inputFilesOf(const Workspace& workspace, const ExportRequest& request)
{
    return workspace.inputFiles() << request.otherInputs << request.likePath;
}

qint64 writeJob(const ExportJob& job)
{
    const TaskType& type = job.workspace.task();
    if (!job.request.likePath.isEmpty())
        return type.writeLikeSample(job);
    const ExportFormat* format = namedIn(type.exports, job.request.format->name);
    if (format == nullptr && !type.isSound())
        throw Error(type.lacks("format", job.request.format->name, namesOf(type.exports)));
    return (format != nullptr ? format : job.request.format)->write(job);
}

} // namespace

std::span<const ExportFormat* const> exportFormats()
{
    static constexpr std::array all{&sameLayoutFormat, &labelListFormat, &birdClef2022Format,
                                    &detectionsFormat, &ravenFormat,     &audacityFormat};
    return all;
}

const ExportFormat* exportFormatNamed(const QString& name)
{
    return namedIn(exportFormats(), name);
}

LineWriter ExportJob::openLike(const Sheet& sheet) const
{
    const auto isCsv = [](const QString& path) { return path.endsWith(".csv", Qt::CaseInsensitive); };
    return open(sheet.dialect.separator == '\t' && (!isCsv(request.path) || isCsv(sheet.path)) ? '\t' : ',');
}

Scale ExportJob::scaleToWrite() const
{
    if (request.scale)
        return *request.scale;
    if (const auto merged = mergedLogits(table)) {
        throw Error(
            QString("The logits %1 and %2 would be written as one probability, and lose their order. Write logits "
                    "(--write logit), or accept the ties (--write probability).")
                .arg(merged->first)
                .arg(merged->second));
    }
    return Scale::Probability;
}

std::vector<int> ExportJob::rowsInSourceOrder() const
{
    std::vector<int> order;
    std::vector<bool> taken(table.rows->count());
    const auto take = [&](int row) {
        if (row >= 0 && !taken[row])
            order.push_back(row);
        if (row >= 0)
            taken[row] = true;
    };
    for (const SourceSheet& sheet :
         keepsRows() && !table.sparse ? std::span(source.sources) : std::span<const SourceSheet>())
        std::ranges::for_each(sheet.rows, take);
    for (int row = 0; row < table.rows->count(); ++row)
        take(row);
    return order;
}

std::string ExportJob::givenName(int recording) const
{
    return givenNameOf(workspace, table.rows->recordings()[recording]).toStdString();
}

std::string ExportJob::rowId(int recording, int row) const
{
    if (table.rows->timing() == Rows::Timing::Whole)
        return givenName(recording);
    return fmt::format("{}_{}", table.rows->recordings()[recording].toStdString(),
                       table.rows->span(recording, row).end);
}

bool ExportJob::rowIdsHoldWindows() const
{
    const Rows& rows = *table.rows;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        for (int row = rows.of(recording).begin; row < rows.of(recording).end; ++row) {
            if (std::abs(rows.span(recording, row).length() - birdClefWindowSeconds) > timeTolerance)
                return false;
        }
    }
    return true;
}

QStringList classesLeftOut(const Workspace& workspace, const Recipe& recipe, const ExportRequest& request)
{
    if (request.withoutThreshold || !request.format->listsDetections)
        return {};
    QStringList classes;
    for (const ScoreTable& table : workspace.tables(request.set, request.run))
        classes << classesWithoutThreshold(recipe, table);
    classes.removeDuplicates();
    return classes;
}

qint64 exportScores(const Workspace& workspace, const Recipe& recipe, const ExportRequest& request, const Task& task)
{
    if (workspace.runs(request.set).empty())
        throw Error("There are no scores to export.");
    const std::vector<ScoreTable> runs = workspace.tables(request.set, request.run);
    const bool isOneOfSeveral = runs.size() < workspace.runs(request.set).size();
    const ExportJob job{workspace,
                        recipe,
                        request,
                        task,
                        runs,
                        workspace.runs(request.set)[isOneOfSeveral ? *request.run : 0],
                        Pipeline(runs, isOneOfSeveral ? recipe.withoutBlend() : recipe, task).output(),
                        inputFilesOf(workspace, request)};
    return writeJob(job);
}

qint64 exportScores(Workspace&& workspace, const Recipe& recipe, const ExportRequest& request, const Task& task)
{
    std::vector<Run>& runs = workspace.sets[int(request.set)];
    if (runs.empty() || request.run || request.format != &sameLayoutFormat || !workspace.task().isSound())
        return exportScores(workspace, recipe, request, task);
    const ScoreTable table = Pipeline(takeTables(runs), recipe, task, nullptr, Pipeline::Use::Once).output();
    return writeJob({workspace, recipe, request, task, {}, runs.front(), table, inputFilesOf(workspace, request)});
}

QStringList classesWithoutThreshold(const Recipe& recipe, const ScoreTable& table)
{
    const QJsonObject factors = recipe.factors();
    QStringList classes;
    for (int index = 0; index < table.classCount() && recipe.fromVerdicts; ++index) {
        const QString& name = table.classes[index];
        if (!factors.contains(name) && !isNoCall(name) && table.columns[index].data->size() > 0)
            classes << name;
    }
    return classes;
}

ScoreTable withoutClasses(const ScoreTable& table, const QStringList& classes)
{
    const QSet unwanted(classes.begin(), classes.end());
    ScoreTable rest = table;
    rest.classes.clear();
    rest.columns.clear();
    for (int index = 0; index < table.classCount(); ++index) {
        if (!unwanted.contains(table.classes[index])) {
            rest.classes << table.classes[index];
            rest.columns.push_back(table.columns[index]);
        }
    }
    return rest;
}

} // namespace calltune

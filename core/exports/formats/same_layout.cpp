#include "core/exports/detections.h"
#include "core/exports/score_tile.h"
#include "core/formats/npy.h"
#include "core/formats/values.h"

#include <atomic>
#include <map>
#include <numeric>

namespace calltune {
namespace {

/// Where the fields of one sheet go in a header that is shared by all sheets of the run.
struct SheetPlan {
    const SourceSheet* source;
    std::vector<int> columns; ///< For each output column, the sheet's; -1 if it has none.
    qint64 firstLine;
};

struct CopyPlan {
    QStringList header;
    std::vector<SheetPlan> sheets;
    /// Of a wide table: each output column's class, or -1.
    std::vector<int> classes;
    qint64 lineCount = 0;

    /// The sheet that a line of the output comes from, and its line there.
    std::pair<const SheetPlan&, int> sourceOf(qint64 line) const
    {
        const SheetPlan& sheet = *std::prev(std::ranges::upper_bound(sheets, line, {}, &SheetPlan::firstLine));
        return {sheet, int(line - sheet.firstLine)};
    }
};

CopyPlan planCopy(const Run& run, Scale scale)
{
    CopyPlan plan;
    std::map<std::tuple<Role, std::string, int>, int> positions;
    for (const SourceSheet& source : run.sources) {
        const Sheet& sheet = source.sheet;
        SheetPlan& sheetPlan = plan.sheets.emplace_back(SheetPlan{&source, {}, plan.lineCount});
        plan.lineCount += sheet.rowCount;
        std::map<std::string, int> uses;
        for (std::size_t index = 0; index < std::min(sheet.columns.size(), sheet.ownColumnCount); ++index) {
            const SheetColumn& column = sheet.columns[index];
            const bool isClass = column.role == Role::ClassScore;
            if ((isClass && source.classes[index] < 0) || column.isStray())
                continue;
            const bool goesByName = column.role == Role::Other || column.role == Role::ClassTruth;
            const std::string name = goesByName ? column.name.toStdString() : "";
            const auto key = std::tuple(column.role, name,
                                        isClass      ? source.classes[index]
                                        : goesByName ? uses[name]++
                                                     : 0);
            const auto [position, isNew] = positions.emplace(key, int(plan.header.size()));
            // A column called "logits" must not hold probabilities.
            const bool misnames = column.role == Role::Score && scale == Scale::Probability &&
                                  column.name.startsWith("logit", Qt::CaseInsensitive);
            if (isNew) {
                plan.header << (misnames ? "score" : column.name);
                plan.classes.push_back(isClass ? source.classes[index] : -1);
            }
            sheetPlan.columns.resize(plan.header.size(), -1);
            sheetPlan.columns[position->second] = int(index);
        }
    }
    for (SheetPlan& sheetPlan : plan.sheets)
        sheetPlan.columns.resize(plan.header.size(), -1);
    return plan;
}

/// Numbers get a decimal point, like the scores beside them.
void copyText(const Sheet& sheet, const SheetColumn& column, int line, Lines& lines)
{
    const std::string_view text = column.text[line];
    const bool mayBeNumber = (column.role == Role::Other && sheet.marks.comma && sheet.dialect.separator != ',') ||
                             (column.role >= Role::Start && column.role <= Role::HighHz);
    if (!mayBeNumber || text.find(',') == std::string_view::npos)
        lines.text(text);
    else if (const std::optional<double> number = parseNumber(text))
        lines.number(*number);
    else
        lines.text(parseSeconds(text) ? toQString(text).replace(',', '.') : toQString(text));
}

/// Whether each score of the table has a line in the source.
bool sourceListsAllCells(const ExportJob& job)
{
    const ScoreTable& source = job.source.table;
    for (int index = 0; index < job.table.classCount() && job.table.sparse; ++index) {
        const std::vector<int>& rows = job.table.columns[index].data->rows;
        if (!(index < source.classCount() ? std::ranges::includes(source.columns[index].data->rows, rows)
                                          : rows.empty()))
            return false;
    }
    return true;
}

/// The source's lines with new scores in them.
qint64 writeCopy(const ExportJob& job, Scale scale)
{
    const Rows& rows = *job.table.rows;
    const Sheet& first = job.source.sources.front().sheet;
    CopyPlan plan = planCopy(job.source, scale);
    const bool isOneOfSeveral =
        rows.recordingCount() > 1 && first.find(Role::Recording) == nullptr && first.find(Role::RowId) == nullptr;
    const bool addsFrames = isOneOfSeveral && first.find(Role::Start) == nullptr && first.find(Role::Index) == nullptr;
    QStringList header = plan.header;
    if (isOneOfSeveral)
        header << (addsFrames ? QStringList{"file", "frame"} : QStringList{"file"});

    LineWriter file = !first.hasHeader && job.table.sparse ? job.open('\t') : job.openLike(first);
    if (first.hasHeader || isOneOfSeveral)
        file.writeHeader(header);
    std::vector<ScoreColumn> wideColumns;
    for (const int index : plan.classes) {
        if (index >= 0)
            wideColumns.push_back(job.table.columns[index]);
    }
    const std::vector<ColumnRun> runs =
        columnRuns(plan.header.size(), [&](int position) { return plan.classes[position] >= 0; });

    std::atomic<qint64> leftOut = 0;
    const auto copyLine = [&](qint64 index, std::span<const double> scores, Lines& lines) {
        const auto [sheetPlan, line] = plan.sourceOf(index);
        const SourceSheet& source = *sheetPlan.source;
        const int row = source.rows[line];
        // A recording's own file says by itself that it holds nothing; joined with others, this line would name none.
        if (row < 0 && (!source.noCallScores.contains(line) || isOneOfSeveral)) {
            ++leftOut;
            return;
        }
        for (const ColumnRun run : runs) {
            const int column = sheetPlan.columns[run.position];
            if (run.scoreCount > 0)
                lines.numbers(scores.subspan(run.firstScore, run.scoreCount));
            else if (column < 0)
                lines.text("");
            else if (source.sheet.columns[column].numeric)
                lines.number(row < 0 ? source.noCallScores[line]
                                     : scoreToWrite(job.table.columns[source.classes[line]], row, scale));
            else
                copyText(source.sheet, source.sheet.columns[column], line, lines);
        }
        if (isOneOfSeveral)
            lines.text(rows.recordings()[rows.recordingOf(row)]);
        if (addsFrames)
            lines.number(line - source.sheet.rowsOfFile(source.sheet.fileAt(line)).begin);
        lines.endLine();
    };
    file.writeBlocks(plan.lineCount, int(header.size()), [&](qint64 begin, qint64 end, Lines& lines) {
        std::vector<int> tableRows;
        for (qint64 index = begin; index < end && !wideColumns.empty(); ++index) {
            const auto [sheetPlan, line] = plan.sourceOf(index);
            tableRows.push_back(sheetPlan.source->rows[line]);
        }
        const ScoreTile tile(wideColumns, tableRows, scale);
        for (qint64 index = begin; index < end; ++index)
            copyLine(index, tile.row(index - begin), lines);
    });
    file.commit();
    return plan.lineCount - leftOut;
}

/// For rows or cells that the recipe has made: the source's kind of id, and the classes.
qint64 writeFresh(const ExportJob& job, Scale scale)
{
    const ScoreTable& table = job.table;
    const Rows& rows = *table.rows;
    const Sheet& first = job.source.sources.front().sheet;
    const SheetColumn* named = first.find(Role::Recording);
    const bool timed = rows.timing() == Rows::Timing::Timed;
    const bool indexed = rows.timing() == Rows::Timing::Indexed;
    const bool usesRowIds = timed && first.find(Role::RowId) != nullptr && job.rowIdsHoldWindows();
    QStringList header{usesRowIds ? "row_id" : named != nullptr ? named->name : timed ? "file" : "recording_id"};
    if (timed && !usesRowIds)
        header << "start_time" << "end_time";
    if (indexed)
        header << "frame";
    header << (table.sparse ? QStringList{"class", scale == Scale::Logit ? "logit" : "score"} : table.classes);

    const std::vector<Cell> cells = table.sparse ? cellsReaching(table, {}) : std::vector<Cell>();
    const qint64 count = table.sparse ? std::ssize(cells) : rows.count();
    LineWriter file = job.open(job.request.path.endsWith(".tsv", Qt::CaseInsensitive) ? '\t' : ',');
    file.writeHeader(header);
    const auto place = [&](int row, Lines& lines) -> Lines& {
        const int recording = rows.recordingOf(row);
        lines.text(usesRowIds ? job.rowId(recording, row) : job.givenName(recording));
        if (timed && !usesRowIds)
            lines.number(rows.span(recording, row).start).number(rows.span(recording, row).end);
        if (indexed)
            lines.number(rows.span(recording, row).start);
        return lines;
    };
    if (table.sparse) {
        file.write(count, int(header.size()), [&](qint64 index, Lines& lines) {
            const auto [row, classIndex] = cells[index];
            place(row, lines)
                .text(table.classes[classIndex])
                .number(scoreToWrite(table.columns[classIndex], row, scale))
                .endLine();
        });
    } else {
        file.writeBlocks(count, int(header.size()), [&](qint64 begin, qint64 end, Lines& lines) {
            std::vector<int> tableRows(end - begin);
            std::iota(tableRows.begin(), tableRows.end(), int(begin));
            const ScoreTile tile(table.columns, tableRows, scale);
            for (const int row : tableRows)
                place(row, lines).numbers(tile.row(row - begin)).endLine();
        });
    }
    file.commit();
    return count;
}

/// Rows by classes, as float64.
qint64 writeMatrix(const ExportJob& job, Scale scale)
{
    requireDense(job.table, "A NumPy matrix");
    const std::vector<int> order = job.rowsInSourceOrder();
    AtomicFile file(job.request.path, job.inputFiles);
    file.write(npyHeader("<f8", {std::ssize(order), job.table.classCount()}));
    const std::size_t tileRows = 8 + 64'000 / job.table.classCount();
    for (std::size_t first = 0; first < order.size(); first += tileRows) {
        job.task.report("Exporting", double(first) / double(order.size()));
        const ScoreTile tile(job.table.columns,
                             std::span(order).subspan(first, std::min(tileRows, order.size() - first)), scale);
        file.write(std::as_bytes(tile.all()));
    }
    file.commit();
    return std::ssize(order);
}

qint64 writeSameLayout(const ExportJob& job)
{
    const Scale scale = job.scaleToWrite();
    const QList<SourceSheet>& sources = job.source.sources;
    // Lines can share a file only if they say in the same way where they belong.
    const auto placing = [](const SourceSheet& source) {
        const auto has = [&](Role role) { return source.sheet.find(role) != nullptr; };
        return std::tuple(has(Role::Recording), has(Role::RowId), has(Role::FileOffset), has(Role::End),
                          has(Role::Index), source.sheet.hasHeader);
    };
    const bool areAlike = std::ranges::all_of(
        sources, [&](const SourceSheet& each) { return placing(each) == placing(sources.front()); });
    const bool areTracks = job.table.sparse && !sources.front().sheet.hasHeader && job.table.rows->recordingCount() > 1;
    if (job.request.path.endsWith(".npy", Qt::CaseInsensitive))
        return writeMatrix(job, scale);
    return job.keepsRows() && sourceListsAllCells(job) && areAlike && !areTracks ? writeCopy(job, scale)
                                                                                 : writeFresh(job, scale);
}

} // namespace

const ExportFormat sameLayoutFormat{"same", "Same layout as it came in",
                                    "Every row, with the same ids, order and other columns, and calibrated scores.",
                                    "csv", writeSameLayout};

} // namespace calltune

#include "core/exports/detections.h"
#include "core/exports/score_tile.h"
#include "core/formats/placed_sheet.h"
#include "core/formats/sheet_reader.h"
#include "core/recipe/step.h"

namespace calltune {
namespace {

/// The table's row for each of the sample's.
std::vector<int> rowsOfSample(const PlacedSheet& sample, const std::vector<int>& recordingOfId, const Rows& rows)
{
    std::vector<int> found;
    for (int line = 0; line < sample.sheet.rowCount; ++line) {
        const auto id = std::size_t(sample.recordingAt(line));
        const int recording = id < recordingOfId.size() ? recordingOfId[id] : -1;
        found.push_back(recording < 0 ? -1 : rows.find(recording, sample.spanAt(line)));
    }
    const auto missing = std::ranges::find(found, -1);
    if (missing == found.end())
        return found;

    const Sheet& sheet = sample.sheet;
    const auto line = int(missing - found.begin());
    const SheetColumn* ids = sheet.find(Role::RowId) != nullptr ? sheet.find(Role::RowId) : sheet.find(Role::Recording);
    const bool wantsWhole = sample.timing() == Rows::Timing::Whole && rows.timing() != Rows::Timing::Whole;
    throw Error(sheet.placeOfRow(line),
                QString("the scores lack %1 of this sample, the first being %2.%3")
                    .arg(counted(std::ranges::count(found, -1), "row"),
                         ids != nullptr ? quoted(toQString(ids->text[line])) : "on this line",
                         wantsWhole ? " It wants one row a recording: add a pool step to the recipe." : ""));
}

} // namespace

qint64 writeLikeSample(const ExportJob& job)
{
    const ScoreTable& table = job.table;
    RecordingCatalogue catalogue;
    std::vector<RecordingName> names;
    for (const QString& name : table.rows->recordings())
        names.push_back(RecordingName::fromPath(name));
    const std::vector<int> ids = catalogue.add(names);
    std::vector<int> recordingOfId(catalogue.count());
    for (std::size_t recording = 0; recording < ids.size(); ++recording)
        recordingOfId[ids[recording]] = int(recording);

    // An id gives only a window's end, and a number only its place: the rest is as in the scores.
    ReadOptions options;
    if (const Rows& rows = *table.rows; rows.timing() == Rows::Timing::Timed && rows.count() > 0) {
        options.windowSeconds = tidySeconds(rows.span(rows.recordingOf(0), 0).length());
        options.hopSeconds = rows.hopSeconds() > 0 ? rows.hopSeconds() : options.windowSeconds;
    }
    PlacedSheet sample(readSample(job.request.likePath, job.workspace.inputs.encoding(), job.task), options);
    PlacedSheet::enrol({&sample, 1}, catalogue);
    const Sheet& sheet = sample.sheet;
    const std::vector<int> rows = rowsOfSample(sample, recordingOfId, *table.rows);

    QHash<QString, int> indexOfKey;
    for (int index = 0; index < table.classCount(); ++index)
        indexOfKey.insert(table.classes[index], index);
    const auto classNamed = [&](const QString& name) {
        const int index = indexOfKey.value(job.workspace.classes.find(name), -1);
        if (index < 0)
            throw Error(sheet.path, QString("asks for the class %1, which the scores lack.").arg(quoted(name)));
        return index;
    };
    QStringList header;
    std::vector<ScoreColumn> wanted;
    for (const SheetColumn& column : sheet.columns) {
        header << column.name;
        if (column.role == Role::ClassScore)
            wanted.push_back(table.columns[classNamed(column.className)]);
    }
    std::vector<int> classOfCode;
    classOfCode.reserve(sample.classesInIds().dictionary.size());
    for (int code = 0; code < sample.classesInIds().dictionary.size(); ++code)
        classOfCode.push_back(classNamed(toQString(sample.classesInIds().dictionary[code])));

    const bool isWide = sheet.layout->is(Layout::Wide);
    const Scale scale = isWide ? job.scaleToWrite() : Scale::Probability;
    const std::optional<Answers> answers = isWide ? std::nullopt : std::optional(Answers(job));
    LineWriter file = job.openLike(sheet);
    file.writeHeader(header);
    const std::vector<ColumnRun> runs = columnRuns(
        std::ssize(sheet.columns), [&](int position) { return sheet.columns[position].role == Role::ClassScore; });
    const auto writeLine = [&](int line, std::span<const double> scores, Lines& lines) {
        for (const ColumnRun run : runs) {
            const SheetColumn& column = sheet.columns[run.position];
            if (run.scoreCount > 0)
                lines.numbers(scores.subspan(run.firstScore, run.scoreCount));
            else if (column.role == Role::ClassList)
                lines.text(answers->listOf(rows[line]));
            else if (column.role == Role::Verdict)
                lines.text(answers->has(rows[line], classOfCode[sample.classesInIds().codes[line]]) ? "True" : "False");
            else
                lines.text(column.text[line]);
        }
        lines.endLine();
    };
    file.writeBlocks(sheet.rowCount, int(header.size()), [&](qint64 begin, qint64 end, Lines& lines) {
        const ScoreTile tile(wanted, std::span(rows).subspan(begin, end - begin), scale);
        for (qint64 line = begin; line < end; ++line)
            writeLine(int(line), tile.row(line - begin), lines);
    });
    file.commit();
    return sheet.rowCount;
}

} // namespace calltune

#include "core/formats/table_filling.h"

#include "core/base/lists.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"

#include <QLocale>

#include <numeric>

namespace calltune {
namespace {

/// The lines that came from one file.
struct FileLines {
    ScoreSheet* source;
    RowRange lines;
};

std::vector<FileLines> filesOf(std::span<ScoreSheet> sheets)
{
    std::vector<FileLines> files;
    for (ScoreSheet& source : sheets) {
        for (int file = 0; file < source.sheet().fileCount(); ++file)
            files.push_back({&source, source.sheet().rowsOfFile(file)});
    }
    return files;
}

/// Finds the two lines that give one cell different scores.
Error conflictIn(const Run& run, std::span<const FileLines> files, int row, int classNumber, const QString& key)
{
    const auto digits = [](double score) { return QString::number(score, 'g', QLocale::FloatingPointShortest); };
    const Rows& rows = *run.table.rows;
    const bool lacksTimes = rows.timing() == Rows::Timing::Whole;
    QString first;
    double firstScore = 0;
    for (const FileLines& file : files) {
        const ScoreSheet& source = *file.source;
        const Sheet& sheet = source.sheet();
        const SheetColumn& column =
            source.isWide() ? sheet.columns[std::ranges::find(source.classes, classNumber) - source.classes.begin()]
                            : *sheet.find(Role::Score);
        for (int line = file.lines.begin; line < file.lines.end; ++line) {
            if (source.rows[line] != row || (!source.isWide() && source.classes[line] != classNumber))
                continue;
            if (first.isEmpty()) {
                firstScore = column.numbers[line];
                first = digits(firstScore) + " at " + sheet.placeOfRow(line);
            } else if (column.numbers[line] != firstScore) {
                return sheet.errorAt(
                    line, column,
                    QString("%1 is a second score for %2 in %3%4, after %5.%6")
                        .arg(digits(column.numbers[line]), quoted(key), lacksTimes ? "" : "one window of ",
                             quoted(rows.recordings()[rows.recordingOf(row)]), first,
                             lacksTimes
                                 ? " If the rows are windows, name their column with --column index=NAME or start=NAME."
                                 : ""));
            }
        }
    }
    Q_UNREACHABLE();
}

bool holdsAllRows(const FileLines& file, int rowCount)
{
    if (file.lines.size() < rowCount)
        return false;
    std::vector<char> seen(rowCount + 1);
    for (int line = file.lines.begin; line < file.lines.end; ++line)
        seen[file.source->rows[line] + 1] = 1;
    return std::count(seen.begin() + 1, seen.end(), 1) == rowCount;
}

/// Calls `visit(row, classNumber, score)` for each detection that is kept.
template <typename Visit>
void forEachDetection(std::span<const ScoreSheet> sheets, const Visit& visit)
{
    for (const ScoreSheet& source : sheets) {
        const std::vector<double>& scores = source.sheet().find(Role::Score)->numbers;
        for (std::size_t line = 0; line < scores.size(); ++line) {
            if (source.rows[line] >= 0)
                visit(source.rows[line], source.classes[line], scores[line]);
        }
    }
}

/// Orders a column by row and drops exact repeats. Returns a row that has two different scores, if there is one.
std::optional<int> sortByRow(Column& column)
{
    if (std::ranges::adjacent_find(column.rows, std::greater_equal()) == column.rows.end())
        return {};
    std::vector<std::pair<int, double>> cells(column.size());
    for (int position = 0; position < column.size(); ++position)
        cells[position] = {column.rows[position], column.values[position]};
    sortDistinct(cells);
    column = {.sparse = true};
    for (const auto& [row, score] : cells)
        column.append(row, score);
    const auto twice = std::ranges::adjacent_find(column.rows);
    return twice == column.rows.end() ? std::nullopt : std::optional(*twice);
}

} // namespace

void fillDense(Run& run, std::span<ScoreSheet> sheets, const QStringList& keys)
{
    ScoreTable& table = run.table;
    const int rowCount = run.listedRows = table.rows->count();
    table.classes = keys;
    table.columns.resize(keys.size());
    run.listedClasses = table.classCount();

    const std::vector<FileLines> files = filesOf(sheets);
    const bool averages = files.size() > 1 && rowCount > 0 && std::ranges::all_of(files, [&](const FileLines& file) {
                              return holdsAllRows(file, rowCount);
                          });
    const bool isInOrder = sheets.size() == 1 && std::ssize(sheets[0].rows) == rowCount &&
                           std::ranges::is_sorted(sheets[0].rows) &&
                           holdsAllRows({sheets.data(), {0, rowCount}}, rowCount);
    run.averagedFiles = averages ? int(files.size()) : 0;

    std::vector<std::vector<std::vector<double>*>> partsByClass(keys.size());
    for (ScoreSheet& source : sheets) {
        for (std::size_t column = 0; column < source.classes.size(); ++column) {
            if (source.classes[column] >= 0)
                partsByClass[source.classes[column]].push_back(&source.placed.sheet.columns[column].numbers);
        }
    }
    const auto joined = [&](int number, std::span<const FileLines> some) {
        std::vector<double> values(rowCount, std::nan(""));
        for (const auto& [source, lines] : some) {
            const std::vector<double>& scores = *partsByClass[number][source - sheets.data()];
            for (int line = lines.begin; line < lines.end; ++line) {
                const int row = source->rows[line];
                if (row < 0)
                    continue;
                if (!std::isnan(values[row]) && values[row] != scores[line])
                    throw conflictIn(run, some, row, number, keys[number]);
                values[row] = scores[line];
            }
        }
        return values;
    };
    const auto averaged = [&](int number) {
        std::vector<double> values(rowCount);
        for (const FileLines& file : files)
            std::ranges::transform(values, joined(number, {&file, 1}), values.begin(), std::plus());
        for (double& value : values) // One file may be sure of yes and another of no.
            value = std::isnan(value) ? 0 : value / double(files.size());
        return values;
    };
    const double bytes = double(rowCount) * double(keys.size()) * sizeof(double);
    const bool isLarge = !isInOrder && bytes > 50e6;
    if (isLarge)
        requireMemory(bytes / 4, "Joining the scores");
    parallelFor(keys.size(), [&](qint64 index) {
        const auto number = int(index);
        std::vector<double> values = isInOrder  ? std::move(*partsByClass[number][0])
                                     : averages ? averaged(number)
                                                : joined(number, files);
        for (std::vector<double>* part : partsByClass[number])
            *part = std::vector<double>();
        // The parts of small files are too small to hold a column, so without this the table would be held twice.
        if (const qsizetype stride = keys.size() / 8 + 1; isLarge && index % stride == stride - 1)
            releaseFreedMemory();
        table.columns[number] = {share({std::move(values)}), Calibration(table.scale)};
    });
}

void fillSparse(Run& run, std::span<ScoreSheet> sheets, const QStringList& keys, const QSet<QString>& labelled)
{
    ScoreTable& table = run.table;
    std::vector<int> counts(keys.size());
    std::vector<bool> listed(table.rows->count());
    forEachDetection(sheets, [&](int row, int number, double) {
        ++counts[number];
        run.listedRows += int(!listed[row]);
        listed[row] = true;
    });
    requireMemory(std::reduce(counts.begin(), counts.end(), 0.0) * (sizeof(double) + sizeof(int)),
                  "Sorting the detections");
    std::vector<Column> columns(keys.size(), Column{.sparse = true});
    for (std::size_t number = 0; number < columns.size(); ++number) {
        columns[number].rows.reserve(counts[number]);
        columns[number].values.reserve(counts[number]);
    }
    forEachDetection(sheets, [&](int row, int number, double score) { columns[number].append(row, score); });
    parallelFor(keys.size(), [&](qint64 number) {
        if (const std::optional<int> row = sortByRow(columns[number]))
            throw conflictIn(run, filesOf(sheets), *row, int(number), keys[number]);
    });

    QMap<QString, int> numberByKey;
    for (const QString& key : labelled)
        numberByKey[key] = -1;
    for (int number = 0; number < keys.size(); ++number) {
        if (counts[number] > 0) {
            numberByKey[keys[number]] = number;
            ++run.listedClasses;
        }
    }
    std::vector<int> indexOf(keys.size(), -1);
    for (const auto [key, number] : numberByKey.asKeyValueRange()) {
        if (number >= 0)
            indexOf[number] = table.classCount();
        table.classes << key;
        table.columns.push_back(
            {share(number >= 0 ? std::move(columns[number]) : Column{.sparse = true}), Calibration(table.scale)});
    }
    for (ScoreSheet& source : sheets) {
        for (int& number : source.classes)
            number = number < 0 ? number : indexOf[number];
    }
}

} // namespace calltune

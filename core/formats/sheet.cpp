#include "core/formats/sheet.h"

#include <algorithm>

namespace calltune {
namespace {

QString placeInFile(const QString& path, qint64 line, const QString& column)
{
    return path + QString(", line %1").arg(line) + (column.isEmpty() ? QString() : ", column " + quoted(column));
}

} // namespace

const SheetColumn* Sheet::find(Role role) const
{
    const auto found = std::ranges::find(columns, role, &SheetColumn::role);
    return found == columns.end() ? nullptr : &*found;
}

double Sheet::bytesPerRow() const
{
    constexpr double placing = 24;
    const auto numbers = double(std::ranges::count_if(columns, &SheetColumn::numeric));
    return numbers * sizeof(double) + (double(columns.size()) - numbers) * sizeof(int) + placing;
}

int Sheet::fileAt(int row) const
{
    return int(std::ranges::upper_bound(laterFiles, row, {}, &std::pair<int, QString>::first) - laterFiles.begin());
}

RowRange Sheet::rowsOfFile(int file) const
{
    return {file == 0 ? 0 : laterFiles[file - 1].first, file + 1 < fileCount() ? laterFiles[file].first : rowCount};
}

bool Sheet::isLike(const Sheet& other) const
{
    const auto traits = [](const Sheet& sheet) {
        return std::tie(sheet.layout, sheet.dialect.separator, sheet.hasHeader, sheet.idsWereSupplied,
                        sheet.marks.comma, sheet.ownColumnCount);
    };
    const auto heading = [](const SheetColumn& column) {
        return std::tuple_cat(std::tie(column.name, column.role, column.className, column.numeric),
                              std::tuple(column.isStray()));
    };
    return traits(*this) == traits(other) && std::ranges::equal(columns, other.columns, {}, heading, heading);
}

std::vector<std::vector<int>> Sheet::append(const Sheet& other)
{
    std::vector<std::vector<int>> codes(columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
        SheetColumn& column = columns[index];
        const SheetColumn& added = other.columns[index];
        column.numbers.insert(column.numbers.end(), added.numbers.begin(), added.numbers.end());
        codes[index] = column.text.append(added.text);
    }
    noteLine(rowCount, other.lineOf(0));
    for (const auto& [row, line] : other.lineJumps) {
        if (row > 0)
            noteLine(rowCount + row, line);
    }
    laterFiles.emplace_back(rowCount, other.path);
    rowCount += other.rowCount;
    return codes;
}

void Sheet::keepFirstFile()
{
    rowCount = rowsOfFile(0).end;
    laterFiles.clear();
}

void Sheet::noteLine(int row, qint64 line)
{
    if (lineJumps.empty() || lineJumps.back().second + (row - lineJumps.back().first) != line)
        lineJumps.emplace_back(row, line);
}

qint64 Sheet::lineOf(int row) const
{
    const auto after = std::ranges::upper_bound(lineJumps, row, {}, &std::pair<int, qint64>::first);
    return after == lineJumps.begin() ? row + 1 : std::prev(after)->second + (row - std::prev(after)->first);
}

QString Sheet::place(qint64 line, const QString& column) const
{
    return placeInFile(path, line, column);
}

QString Sheet::placeOfRow(int row, const QString& column) const
{
    return placeInFile(pathOfFile(fileAt(row)), lineOf(row), column);
}

Error Sheet::errorAt(int row, const SheetColumn& column, const QString& problem) const
{
    return {placeOfRow(row, column.name), problem};
}

void Sheet::requireClearMarks(const SheetColumn& column) const
{
    const Dictionary& values = column.text.dictionary;
    DecimalMarks seen = marks;
    for (int code = 0; code < values.size() && !seen.point && !seen.comma; ++code)
        seen.note(values[code]);
    for (int code = 0; code < values.size(); ++code) {
        if (seen.leaveInDoubt(values[code]))
            throw badValue(
                column, code,
                "clear: its mark may be decimal or part thousands. Save numbers with no thousands separator");
    }
}

Error Sheet::badValue(const SheetColumn& column, int code, const QString& expected) const
{
    const auto row = int(std::ranges::find(column.text.codes, code) - column.text.codes.begin());
    return errorAt(row, column, notA(column.text.dictionary[code], expected));
}

QString notA(std::string_view value, const QString& expected)
{
    return value.empty() ? QString("is empty, and must be %1.").arg(expected)
                         : QString("%1 is not %2.").arg(quoted(toQString(value)), expected);
}

} // namespace calltune

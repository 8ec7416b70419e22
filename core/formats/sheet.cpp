#include "core/formats/sheet.h"

#include <algorithm>

namespace calltune {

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
    return path + QString(", line %1").arg(line) + (column.isEmpty() ? QString() : ", column " + quoted(column));
}

Error Sheet::errorAt(int row, const SheetColumn& column, const QString& problem) const
{
    return {place(lineOf(row), column.name), problem};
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

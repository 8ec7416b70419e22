#include "core/formats/preview.h"

#include "core/formats/text_file.h"
#include "core/formats/values.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace calltune {
namespace {

constexpr std::array separators{'\t', ';', ',', '|'};
constexpr int titleLines = 40;
constexpr std::size_t sampleRows = 24;

bool isBlank(const std::vector<std::string_view>& fields)
{
    return std::ranges::all_of(fields, &std::string_view::empty);
}

/// The table whose first record starts at `position`, with at most `rowCount` rows under it.
Preview tableAt(std::string_view head, std::size_t position, qint64 line, Dialect dialect, std::size_t rowCount)
{
    Preview preview{.dialect = dialect};
    Tokenizer tokenizer(head.substr(position), dialect);
    std::vector<std::string_view> fields;
    tokenizer.next(fields);
    preview.header.assign(fields.begin(), fields.end());
    preview.bodyPosition = position + tokenizer.position();
    preview.bodyLine = line + tokenizer.linesRead();
    while (preview.rows.size() < rowCount && tokenizer.next(fields)) {
        const bool isComment = fields.size() == 1 && fields.front().starts_with('#');
        if (!isBlank(fields) && !isComment)
            preview.rows.emplace_back(fields.begin(), fields.end());
    }
    return preview;
}

/// Whether the first record holds values. Distinct whole numbers over fractions are the names of classes.
bool startsWithValues(const Preview& preview)
{
    const Preview::Record& first = preview.header;
    const bool namesClasses = std::ranges::all_of(first, isDigits) &&
                              std::set(first.begin(), first.end()).size() == first.size() && !preview.rows.empty() &&
                              (first.size() > 3 || !std::ranges::all_of(preview.rows.front(), isDigits));
    const auto isNumber = [](const std::string& cell) { return parseNumber(cell) || parseSeconds(cell); };
    return !namesClasses && isNumber(first[0]) && (first.size() == 1 || isNumber(first[1]));
}

std::size_t filledWidth(const Preview::Record& record)
{
    std::size_t width = record.size();
    while (width > 0 && record[width - 1].empty())
        --width;
    return width;
}

/// The separator and width that the most lines agree on. A decimal comma splits lines too, so commas lose a tie.
std::pair<char, std::size_t> usualShape(std::string_view head, char newline)
{
    std::pair<char, std::size_t> best{',', 1};
    int most = 0;
    for (const char separator : separators) {
        Preview preview = tableAt(head, 0, 1, {separator, newline}, titleLines + sampleRows);
        preview.rows.push_back(preview.header);
        std::map<std::size_t, int> linesByWidth;
        int split = 0;
        for (const Preview::Record& record : preview.rows) {
            if (filledWidth(record) > 1) {
                ++linesByWidth[filledWidth(record)];
                ++split;
            }
        }
        if (split * 2 > most * 3) {
            most = split;
            best = {separator, std::ranges::max_element(linesByWidth, {}, [](auto& e) { return e.second; })->first};
        }
    }
    return best;
}

/// Calls `visit(position, line)` for each of the first lines with text on it, until it returns true.
template <typename Visit>
bool findLine(std::string_view head, char newline, const Visit& visit)
{
    int visited = 0;
    qint64 line = 1;
    for (std::size_t position = 0; position < head.size() && visited < titleLines; ++line) {
        const std::size_t end = std::min(head.find(newline, position), head.size());
        if (head.substr(position, end - position).find_first_not_of(" \t\r,;\"") != std::string_view::npos) {
            ++visited;
            if (visit(position, line))
                return true;
        }
        position = end + 1;
    }
    return false;
}

} // namespace

int Preview::columnNamed(const QString& name) const
{
    auto found = std::ranges::find(header, name.toStdString());
    if (found == header.end())
        found = std::ranges::find(header, plainName(name.toStdString()), plainName);
    return found == header.end() ? -1 : int(found - header.begin());
}

Preview previewOf(const TextFile& file, const std::function<bool(const Preview&)>& isHeader)
{
    const std::string_view head = file.head();
    Preview preview;
    const auto isNamedHeader = [&](std::size_t position, qint64 line) {
        const auto width = [&](char separator) {
            return tableAt(head, position, line, {separator, file.newline()}, 0).header.size();
        };
        preview = tableAt(head, position, line, {std::ranges::max(separators, {}, width), file.newline()}, sampleRows);
        // Whole numbers may be the names of classes, wherever the id stands among them.
        const auto isValue = [](const std::string& cell) { return !isDigits(cell) && parseSeconds(cell); };
        return !(startsWithValues(preview) && std::ranges::any_of(preview.header, isValue)) && isHeader(preview);
    };
    if (findLine(head, file.newline(), isNamedHeader))
        return preview;

    const auto [separator, width] = usualShape(head, file.newline());
    const auto startsTable = [&, separator = separator, width = width](std::size_t position, qint64 line) {
        preview = tableAt(head, position, line, {separator, file.newline()}, sampleRows);
        if (!startsWithValues(preview))
            return filledWidth(preview.header) >= width;
        if (filledWidth(preview.header) < std::min<std::size_t>(width, 2))
            return false;
        preview.hasHeader = false;
        preview.rows.insert(preview.rows.begin(), preview.header);
        preview.bodyPosition = position;
        preview.bodyLine = line;
        for (std::size_t column = 0; column < preview.header.size(); ++column)
            preview.header[column] = std::to_string(column);
        return true;
    };
    if (!findLine(head, file.newline(), startsTable))
        return {.hasHeader = false};
    return preview;
}

} // namespace calltune

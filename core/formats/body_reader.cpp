#include "core/formats/body_reader.h"

#include "core/base/memory.h"
#include "core/base/ordered_pipeline.h"
#include "core/formats/fields_simd.h"
#include "core/formats/text_file.h"
#include "core/formats/values.h"

#include <QFileInfo>

#include <fast_float/fast_float.h>

#include <algorithm>

namespace calltune {
namespace {

/// A piece of the file, and what was made of it.
struct BodyBlock {
    struct Problem {
        int line;
        QString column;
        QString text;
    };

    std::string text;
    std::vector<double> numbers; ///< Row by row.
    std::vector<TextColumn> texts;
    std::vector<int> lines; ///< Of each row, from 0.
    int lineCount = 0;
    bool isUtf8 = true;
    std::optional<Problem> problem;
};

/// For the forms that `readShortDecimals` leaves. NaN for what is no score.
double readOtherScore(std::string_view text)
{
    double value = 0;
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec == std::errc() && result.ptr == text.data() + text.size())
        return value;
    return parseScore(trimmed(text)).value_or(std::nan(""));
}

/// A field's text, unless it has quotes that only the tokenizer can undo.
std::optional<std::string_view> simpleText(std::string_view field)
{
    field = trimmed(field);
    if (!field.starts_with('"'))
        return field;
    if (field.find('"', 1) != field.size() - 1)
        return {};
    return trimmed(field.substr(1, field.size() - 2));
}

class BlockParser
{
public:
    BlockParser(const Preview& preview, const Sheet& sheet) : m_preview(preview), m_sheet(sheet)
    {
        for (const SheetColumn& column : sheet.columns) {
            const auto index = int(m_isNumeric.size());
            if (!column.numeric)
                m_textColumns.push_back(index);
            else if (index > 0 && m_isNumeric.back() != 0)
                ++m_numberColumns.back().count;
            else
                m_numberColumns.push_back({index, 1});
            m_isNumeric.push_back(char(column.numeric));
            m_numberCount += int(column.numeric);
        }
        // BirdNET 2.4 does not quote, so a comma in a path adds fields.
        const SheetColumn* path = sheet.find(Role::Recording);
        if (path != nullptr && sheet.find(Role::Score) != nullptr && sheet.dialect.separator == ',')
            m_pathColumn = int(path - sheet.columns.data());
    }

    int numberCount() const { return m_numberCount; }

    void parse(BodyBlock& block) const
    {
        block.isUtf8 = QByteArrayView(block.text).isValidUtf8();
        block.lines.clear();
        block.texts.resize(m_isNumeric.size() - m_numberCount);
        for (TextColumn& column : block.texts) {
            column.dictionary.clear();
            column.codes.clear();
        }

        const std::size_t size = block.text.size();
        block.text.append(simd::fieldsReach, '\0');
        Tokenizer tokenizer({block.text.data(), size}, m_sheet.dialect);
        std::vector<std::uint32_t> starts(m_isNumeric.size() + 1 + simd::fieldsReach);
        std::vector<std::string_view> texts(block.texts.size());
        std::vector<std::string_view> fields;
        std::string joinedPath;
        while (tokenizer.position() < size && !block.problem) {
            const std::size_t used = block.lines.size() * m_numberCount;
            if (block.numbers.size() < used + m_numberCount)
                block.numbers.resize(2 * (used + m_numberCount));
            double* numbers = block.numbers.data() + used;
            const int line = tokenizer.linesRead();

            if (const std::size_t length =
                    readCleanLine(&block.text[tokenizer.position()], starts.data(), numbers, texts.data())) {
                tokenizer.skipLine(tokenizer.position() + length);
            } else {
                tokenizer.next(fields);
                if (tokenizer.hadOpenQuote())
                    block.problem = {line, {}, "has a quote that is never closed."};
                else if (isFiller(fields))
                    continue;
                else
                    block.problem = readRecord(fields, joinedPath, line, numbers, texts.data());
            }
            for (std::size_t column = 0; column < texts.size() && !block.problem; ++column)
                block.texts[column].append(texts[column]);
            block.lines.push_back(line);
        }
        block.lineCount = tokenizer.linesRead();
        block.text.resize(size);
    }

private:
    struct Neighbours {
        int first;
        int count;
    };

    /// The fast path, for a line as programs write it. Returns its length, or 0 if it needs more care.
    std::size_t readCleanLine(const char* line, std::uint32_t* starts, double* numbers, std::string_view* texts) const
    {
        const auto width = int(m_isNumeric.size());
        if (!simd::splitLine(line, m_sheet.dialect, width, starts))
            return 0;
        const std::size_t length = starts[width];
        starts[width] -= int(length > 1 && line[length - 2] == '\r');
        const auto field = [&](int column) {
            return std::string_view(line + starts[column], starts[column + 1] - starts[column] - 1);
        };
        for (const int column : m_textColumns) {
            const std::optional<std::string_view> text = simpleText(field(column));
            if (!text || (column == 0 && mayBeFiller(*text)))
                return 0;
            *texts++ = *text;
        }
        for (const auto [first, count] : m_numberColumns) {
            const bool areShort = simd::readShortDecimals(line, starts + first, {numbers, std::size_t(count)});
            for (int index = 0; index < count && !areShort; ++index) {
                if (std::isnan(numbers[index]))
                    numbers[index] = readOtherScore(field(first + index));
                if (std::isnan(numbers[index]))
                    return 0;
            }
            numbers += count;
        }
        return length;
    }

    bool mayBeFiller(std::string_view firstField) const
    {
        return firstField.empty() || firstField.front() == '#' || firstField == m_preview.header.front();
    }

    bool isFiller(const std::vector<std::string_view>& fields) const
    {
        const bool restIsEmpty = std::all_of(fields.begin() + 1, fields.end(), std::mem_fn(&std::string_view::empty));
        const bool isComment = fields.front().starts_with('#') && (restIsEmpty || fields.size() < m_isNumeric.size());
        return (restIsEmpty && fields.front().empty()) || isComment ||
               (m_preview.hasHeader && std::ranges::equal(fields, m_preview.header));
    }

    std::optional<BodyBlock::Problem> readRecord(std::vector<std::string_view>& fields, std::string& joinedPath,
                                                 int line, double* numbers, std::string_view* texts) const
    {
        const std::size_t width = m_isNumeric.size();
        while (fields.size() > width && fields.back().empty())
            fields.pop_back();
        if (fields.size() > width) {
            const auto first = fields.begin() + std::max(m_pathColumn, 0);
            const auto last = first + std::ptrdiff_t(fields.size() - width);
            // Only a path goes on to a file's name. Anything else, such as a decimal comma, is for the user to see.
            if (m_pathColumn < 0 || parseNumber(*first) || parseNumber(*last) ||
                last->find('.') == std::string_view::npos ||
                std::any_of(
                    first, last, [](std::string_view part) { return part.find('"') != std::string_view::npos; }))
                return BodyBlock::Problem{
                    line,
                    {},
                    QString("has %1 fields, and the header has %2. Put a value that holds the separator in quotes.")
                        .arg(fields.size())
                        .arg(width)};
            joinedPath.clear();
            for (auto part = first; part <= last; ++part)
                joinedPath.append(part == first ? "" : part->data()[-1] == ' ' ? ", " : ",").append(*part);
            *fields.erase(first, last) = joinedPath;
        }
        fields.resize(width);
        for (std::size_t column = 0; column < width; ++column) {
            if (m_isNumeric[column] == 0)
                *texts++ = fields[column];
            else if (const std::optional<double> number = parseScore(fields[column]))
                *numbers++ = *number;
            else
                return BodyBlock::Problem{line, m_sheet.columns[column].name, notA(fields[column], "a number")};
        }
        return {};
    }

    const Preview& m_preview;
    const Sheet& m_sheet;
    std::vector<char> m_isNumeric;
    std::vector<int> m_textColumns;
    std::vector<Neighbours> m_numberColumns;
    int m_numberCount = 0;
    int m_pathColumn = -1;
};

/// Appends a block's rows to the sheet, with room for `expectedRows` in all.
void appendRows(const BodyBlock& block, int numberCount, std::size_t expectedRows, Sheet& sheet)
{
    const std::size_t before = sheet.rowCount;
    const std::size_t count = block.lines.size();
    const auto makeRoom = [&](auto& values) {
        if (values.capacity() < before + count)
            values.reserve(std::max({expectedRows, before + count, values.capacity() * 5 / 4}));
    };
    const double* numbers = block.numbers.data();
    auto text = block.texts.begin();
    for (SheetColumn& column : sheet.columns) {
        if (!column.numeric) {
            makeRoom(column.text.codes);
            column.text.append(*text++);
            continue;
        }
        makeRoom(column.numbers);
        column.numbers.resize(before + count);
        double* values = column.numbers.data() + before;
        for (std::size_t row = 0; row < count; ++row)
            values[row] = numbers[row * numberCount];
        ++numbers;
    }
    sheet.rowCount += int(count);
}

void mapRowsAhead(Sheet& sheet, std::size_t rows)
{
    parallelFor(std::ssize(sheet.columns), [&](qint64 index) {
        std::vector<double>& numbers = sheet.columns[index].numbers;
        mapAhead(std::as_writable_bytes(
            std::span(numbers.data() + numbers.size(), std::min(rows, numbers.capacity() - numbers.size()))));
    });
}

} // namespace

void readBody(TextFile& file, const Preview& preview, Sheet& sheet, const Task& task)
{
    constexpr std::size_t tellingColumns = 64;
    for (std::size_t column = 0; column < std::min(sheet.columns.size(), tellingColumns); ++column) {
        const Role role = sheet.columns[column].role;
        const bool mayHoldNumbers =
            sheet.columns[column].numeric || role == Role::Score || (role >= Role::Start && role <= Role::HighHz);
        for (std::size_t row = 0; row < preview.rows.size() && mayHoldNumbers; ++row)
            sheet.marks.note(preview.cell(row, column));
    }
    const BlockParser parser(preview, sheet);
    const QString activity = "Reading " + QFileInfo(file.path()).fileName();
    const auto totalBytes = double(file.size() - qint64(preview.bodyPosition));
    double bytes = 0;
    qint64 line = preview.bodyLine;

    const auto commit = [&](const BodyBlock& block) {
        if (!block.isUtf8)
            file.requireUtf8(block.text, line);
        if (block.problem)
            throw Error(sheet.place(line + block.problem->line, block.problem->column), block.problem->text);
        const auto rows = double(sheet.rowCount + block.lines.size());
        // Empty cells cost memory but next to no bytes, so a wide header over short rows could exhaust it.
        constexpr double cellsPerByte = 8;
        bytes += double(block.text.size());
        if (rows > maxRows || rows * double(sheet.columns.size()) > cellsPerByte * bytes + 1e6)
            throw Error(file.path(), rows > maxRows ? "has over " + counted(maxRows, "row") + '.'
                                                    : "has far more columns in its header than in its rows.");
        for (std::size_t row = 0; row < block.lines.size(); ++row)
            sheet.noteLine(sheet.rowCount + int(row), line + block.lines[row]);
        const double expectedRows = bytes < totalBytes ? rows * totalBytes / bytes * 1.03 : rows;
        // The first block tells what the whole file will take. Later ones guard against that being wrong.
        const bool isFirst = sheet.rowCount == 0;
        requireMemory((isFirst ? expectedRows : double(block.lines.size())) * sheet.bytesPerRow(), activity);
        appendRows(block, parser.numberCount(), std::size_t(expectedRows), sheet);
        line += block.lineCount;
        task.report(activity, bytes / totalBytes);
    };
    file.seek(preview.bodyPosition);
    // Commits take turns, so between rounds all cores map the memory that the next round will fill.
    constexpr int blocksInRound = 64;
    bool hasMore = true;
    for (int blocks = totalBytes > 4e6 ? 1 : blocksInRound; hasMore; blocks = blocksInRound) {
        if (bytes > 0)
            mapRowsAhead(sheet, std::size_t(sheet.rowCount / bytes * double(blocks * TextFile::blockBytes)));
        orderedPipeline<BodyBlock>(
            totalBytes > 1e6 ? workerCount() : 1,
            [&](BodyBlock& block) { return blocks-- > 0 && (hasMore = file.readBlock(block.text, sheet.dialect)); },
            [&](BodyBlock& block) { parser.parse(block); }, commit);
    }
    for (SheetColumn& column : sheet.columns)
        column.text.dictionary.shrink();
}

} // namespace calltune

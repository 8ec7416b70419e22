#include "core/exports/line_writer.h"

#include "core/base/ordered_pipeline.h"
#include "core/exports/digits_simd.h"
#include "core/exports/shortest_digits.h"
#include "core/formats/values.h"

namespace calltune {

char* Lines::room(std::size_t bytes)
{
    if (m_size + bytes > m_bytes.size())
        m_bytes.resize(2 * (m_size + bytes));
    return m_bytes.data() + m_size;
}

Lines& Lines::text(std::string_view text)
{
    char* end = room(2 * text.size() + 3);
    const auto breaksField = [this](char c) { return c == m_separator || c == '\n' || c == '\r'; };
    if (m_separator == '\t' && !text.starts_with('"')) {
        // Raven and Audacity know no quotes.
        end = std::ranges::replace_copy_if(text, end, breaksField, ' ').out;
    } else if (std::ranges::none_of(text, [&](char c) { return breaksField(c) || c == '"'; })) {
        end = std::ranges::copy(text, end).out;
    } else {
        *end++ = '"';
        for (const char c : text)
            end = std::fill_n(end, c == '"' ? 2 : 1, m_separator == '\t' && breaksField(c) ? ' ' : c);
        *end++ = '"';
    }
    *end++ = m_separator;
    m_size = end - m_bytes.data();
    return *this;
}

Lines& Lines::name(const std::string& name)
{
    return looksLikeFormula(name) ? text('\'' + name) : text(name);
}

Lines& Lines::number(double value)
{
    char* end = writeShortest(room(shortestDigitsRoom), value);
    *end++ = m_separator;
    m_size = end - m_bytes.data();
    return *this;
}

Lines& Lines::numbers(std::span<const double> values)
{
    char* const start = room(values.size() * shortestDigitsRoom);
    m_size += simd::writeShortestFields(start, values, m_separator) - start;
    return *this;
}

void Lines::endLine()
{
    m_bytes[m_size - 1] = '\n';
}

void Lines::reset(char separator)
{
    m_separator = separator;
    m_size = 0;
}

LineWriter::LineWriter(const QString& path, const QStringList& inputs, char separator, Task task)
    : m_file(path, inputs), m_separator(separator), m_task(std::move(task))
{
}

void LineWriter::markForSpreadsheets()
{
    m_file.write("\xEF\xBB\xBF");
}

void LineWriter::writeHeader(const QStringList& names)
{
    Lines lines(m_separator);
    for (const QString& name : names)
        lines.text(name);
    lines.endLine();
    m_file.write(lines.bytes());
}

void LineWriter::write(qint64 count, int fieldCount, const std::function<void(qint64, Lines&)>& make)
{
    writeBlocks(count, fieldCount, [&](qint64 first, qint64 last, Lines& lines) {
        for (qint64 index = first; index < last; ++index)
            make(index, lines);
    });
}

void LineWriter::writeBlocks(qint64 count, int fieldCount, const std::function<void(qint64, qint64, Lines&)>& make)
{
    struct Block {
        qint64 first = 0;
        qint64 last = 0;
        Lines lines;
    };
    constexpr qint64 fieldsInBlock = 32'000;
    const qint64 blockSize = std::max<qint64>(8, fieldsInBlock / std::max(1, fieldCount));
    qint64 next = 0;
    const auto fetch = [&](Block& block) {
        block.first = next;
        block.last = next = std::min(count, next + blockSize);
        return block.first < count;
    };
    const auto format = [&](Block& block) {
        block.lines.reset(m_separator);
        make(block.first, block.last, block.lines);
    };
    orderedPipeline<Block>(count > blockSize ? workerCount() : 1, fetch, format, [&](const Block& block) {
        m_file.write(block.lines.bytes());
        m_task.report("Exporting", double(block.last) / double(count));
    });
}

} // namespace calltune

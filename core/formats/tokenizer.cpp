#include "core/formats/tokenizer.h"

#include <algorithm>

namespace calltune {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// The quote that ends the field whose opening quote is at `opening`. Two quotes in a row stand for one.
std::size_t closingQuote(std::string_view text, std::size_t opening)
{
    std::size_t quote = text.find('"', opening + 1);
    while (quote != nowhere && quote + 1 < text.size() && text[quote + 1] == '"')
        quote = text.find('"', quote + 2);
    return quote;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isSpace(text.front()) ? 1 : 2);
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isSpace(text.back()) ? 1 : 2);
    return text;
}

bool Tokenizer::next(std::vector<std::string_view>& fields)
{
    fields.clear();
    m_unescaped.clear();
    m_openQuote = false;
    if (m_position >= m_text.size())
        return false;
    while (true) {
        const std::size_t first = m_text.find_first_not_of(' ', m_position);
        fields.push_back(first != nowhere && m_text[first] == '"' ? quotedField(first) : plainField());
        if (m_position >= m_text.size())
            return true;
        if (m_text[m_position++] == m_dialect.newline) {
            ++m_lines;
            return true;
        }
    }
}

std::string_view Tokenizer::plainField()
{
    const std::size_t first = m_position;
    while (m_position < m_text.size() && m_text[m_position] != m_dialect.separator &&
           m_text[m_position] != m_dialect.newline)
        ++m_position;
    return trimmed(m_text.substr(first, m_position - first));
}

std::string_view Tokenizer::quotedField(std::size_t opening)
{
    const std::size_t first = m_position;
    const std::size_t limit = m_dialect.quotesSpanLines() ? nowhere : m_text.find(m_dialect.newline, opening);
    const std::size_t closing = closingQuote(m_text.substr(0, limit), opening);
    if (closing == nowhere) {
        m_openQuote = m_dialect.quotesSpanLines();
        return plainField();
    }

    const std::string_view inside = m_text.substr(opening + 1, closing - opening - 1);
    const auto lineEnds = int(std::ranges::count(inside, m_dialect.newline));
    m_lines += lineEnds;
    m_position = closing + 1;
    if (!plainField().empty()) {
        // Text goes on after the quote, as in: "Chip" call.
        m_openQuote = m_openQuote || lineEnds > 0;
        if (!m_dialect.quotesSpanLines()) {
            m_position = first;
            return plainField();
        }
        return trimmed(m_text.substr(first, m_position - first));
    }
    if (inside.find('"') == nowhere)
        return trimmed(inside);

    std::string& text = m_unescaped.emplace_back();
    for (std::size_t index = 0; index < inside.size(); index += inside[index] == '"' ? 2 : 1)
        text += inside[index];
    return trimmed(text);
}

std::size_t wholeRecordsLength(std::string_view text, Dialect dialect)
{
    std::size_t length = 0;
    std::size_t unquoted = 0;
    const auto noteLineEndBefore = [&](std::size_t end) {
        if (const std::size_t found = text.substr(unquoted, end - unquoted).rfind(dialect.newline); found != nowhere)
            length = unquoted + found + 1;
    };
    std::size_t quote = dialect.quotesSpanLines() ? text.find('"') : nowhere;
    while (quote != nowhere) {
        const std::size_t before = text.substr(0, quote).find_last_not_of(' ');
        if (before == nowhere || text[before] == dialect.separator || text[before] == dialect.newline) {
            noteLineEndBefore(quote);
            quote = closingQuote(text, quote);
            if (quote == nowhere)
                return length;
            unquoted = quote + 1;
        }
        quote = text.find('"', quote + 1);
    }
    noteLineEndBefore(text.size());
    return length;
}

} // namespace calltune

#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace calltune {

struct Dialect {
    char separator = ',';
    char newline = '\n'; ///< A carriage return in files that have no line feed.

    /// Raven and Audacity do not quote, so between tabs a quote is plain text unless it encloses a field of one line.
    bool quotesSpanLines() const { return separator != '\t'; }
};

/// Splits delimited UTF-8 text into records of fields, without their quotes or the spaces around them.
class Tokenizer
{
public:
    Tokenizer(std::string_view text, Dialect dialect) : m_text(text), m_dialect(dialect) {}

    /// Reads one record, even an empty one. False at the end. The fields are valid until the next call.
    bool next(std::vector<std::string_view>& fields);

    /// Whether the last record had a quote that ran on over lines and never closed properly.
    bool hadOpenQuote() const { return m_openQuote; }
    std::size_t position() const { return m_position; }
    /// How many line ends lie before `position`.
    int linesRead() const { return m_lines; }

    /// Steps over one line that the caller has read by itself.
    void skipLine(std::size_t nextLine)
    {
        m_position = nextLine;
        ++m_lines;
    }

private:
    std::string_view plainField();
    std::string_view quotedField(std::size_t opening);

    std::string_view m_text;
    Dialect m_dialect;
    std::size_t m_position = 0;
    int m_lines = 0;
    bool m_openQuote = false;
    std::deque<std::string> m_unescaped;
};

/// Without spaces, tabs, carriage returns and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

/// The length of the longest start of `text` that holds only whole records. `text` starts with a record.
std::size_t wholeRecordsLength(std::string_view text, Dialect dialect);

} // namespace calltune

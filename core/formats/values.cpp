#include "core/formats/values.h"

#include "core/base/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace calltune {
namespace {

bool isOneOf(const std::string& word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

} // namespace

std::optional<double> parseNumber(std::string_view text)
{
    constexpr std::string_view typesetMinus = "\xE2\x88\x92";
    const bool negative = text.starts_with('-') || text.starts_with(typesetMinus);
    if (negative || text.starts_with('+'))
        text.remove_prefix(text.starts_with(typesetMinus) ? typesetMinus.size() : 1);
    if (text.starts_with('-'))
        return {};

    const char decimalMark = text.find(',') == std::string_view::npos ? '.' : ',';
    const char* end = text.data() + text.size();
    double value = 0;
    const auto result = fast_float::from_chars_advanced(
        text.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, decimalMark));
    if (result.ec != std::errc() || result.ptr != end || std::isnan(value))
        return {};
    return negative ? -value : value;
}

std::optional<double> parseSeconds(std::string_view text)
{
    double minutes = 0;
    for (int part = 0; part < 2; ++part) {
        const std::size_t colon = text.find(':');
        if (colon == std::string_view::npos)
            break;
        if (!isDigits(text.substr(0, colon)))
            return {};
        minutes = minutes * 60 + *parseNumber(text.substr(0, colon));
        text.remove_prefix(colon + 1);
    }
    const std::optional<double> last = parseNumber(text);
    if (!last || *last < 0 || minutes * 60 + *last > maxSeconds)
        return {};
    return minutes > 0 ? tidySeconds(minutes * 60 + *last) : std::abs(*last);
}

std::optional<Presence> parsePresence(std::string_view text)
{
    if (const std::optional<double> number = parseNumber(text)) {
        if (*number != 0 && *number != 1)
            return {};
        return *number == 1 ? Presence::Present : Presence::Absent;
    }
    // Spreadsheets save TRUE and FALSE in their user's language.
    const std::string word = plainName(text);
    if (isOneOf(word, {"true", "t", "yes", "y", "right", "correct", "present", "positive", "tp", "wahr", "vrai",
                       "verdadero"}))
        return Presence::Present;
    if (isOneOf(word,
                {"false", "f", "no", "n", "wrong", "incorrect", "absent", "negative", "fp", "falsch", "faux", "falso"}))
        return Presence::Absent;
    if (isMissing(text) || isOneOf(word, {"", "unsure", "unknown", "uncertain", "maybe"}))
        return Presence::Unknown;
    return {};
}

bool isMissing(std::string_view text)
{
    return text.empty() || text == "-" || (text.size() <= 4 && isOneOf(plainName(text), {"na", "nan", "null", "none"}));
}

bool isDigits(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

bool looksLikeFormula(std::string_view text)
{
    return text.find_first_of("=+-@") == 0;
}

QString parseName(std::string_view text)
{
    return toQString(text.starts_with('\'') && looksLikeFormula(text.substr(1)) ? text.substr(1) : text);
}

std::string plainName(std::string_view name)
{
    std::string plain;
    for (const char c : name) {
        const bool partOfNoBreakSpace = c == '\xC2' || c == '\xA0';
        if (c >= 'A' && c <= 'Z')
            plain += char(c - 'A' + 'a');
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || ((c & 0x80) != 0 && !partOfNoBreakSpace))
            plain += c;
    }
    return plain;
}

} // namespace calltune

#include "core/formats/values.h"

#include "core/base/text.h"
#include "core/formats/tokenizer.h"

#include <QRegularExpression>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace calltune {
namespace {

bool isOneOf(const std::string& word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

/// The digits of 1,234.5, 1.234,5, 1 234 or 1'234, where the marks can only part thousands.
std::optional<double> parseGrouped(std::string_view text)
{
    if (text.size() < 5 || text.size() > 40 || !isDigits(text.substr(0, 1)) || !isDigits(text.substr(text.size() - 1)))
        return {};
    static const QRegularExpression form(
        R"(^([1-9]\d{0,2}(?:([ '\x{2019}\x{a0}\x{202f}]|[.,](?=\d{3}[.,]))\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$)");
    const QRegularExpressionMatch match = form.match(toQString(text));
    if (!match.hasMatch())
        return {};
    return QString(match.captured(1).remove(match.captured(2)) + '.' + match.captured(3) + '0').toDouble();
}

bool mayPartThousands(std::string_view text)
{
    text = trimmed(text.substr(0, text.find_first_of("sH")));
    const std::size_t mark = text.find_first_of(".,");
    return mark <= 3 && mark + 4 == text.size() && text.front() != '0' && isDigits(text.substr(0, mark)) &&
           isDigits(text.substr(mark + 1));
}

/// `text` without a unit at its end.
std::string_view without(std::string_view unit, std::string_view text)
{
    return text.ends_with(unit) ? trimmed(text.substr(0, text.size() - unit.size())) : text;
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
    const char* const begin = text.data();
    const char* const end = begin + text.size();
    double value = 0;
    const auto result = fast_float::from_chars_advanced(
        begin, end, value, fast_float::parse_options(fast_float::chars_format::general, decimalMark));
    const std::optional<double> magnitude = result.ec == std::errc() && result.ptr == end ? value : parseGrouped(text);
    if (!magnitude || std::isnan(*magnitude))
        return {};
    return negative ? -*magnitude : *magnitude;
}

std::optional<double> parseScore(std::string_view text)
{
    // Moving the decimal mark gives the double that the fraction itself would; dividing by 100 may not.
    return text.ends_with('%') ? parseNumber(std::string(without("%", text)) + "e-2") : parseNumber(text);
}

std::optional<double> parseHertz(std::string_view text)
{
    return parseNumber(without("Hz", text));
}

void DecimalMarks::note(std::string_view text)
{
    const std::size_t mark = text.find_last_of(".,");
    if (mark != std::string_view::npos && !mayPartThousands(text) && (parseScore(text) || parseSeconds(text)))
        (text[mark] == ',' ? comma : point) = true;
}

bool DecimalMarks::leaveInDoubt(std::string_view text) const
{
    if (!mayPartThousands(text))
        return false;
    return text.find(',') != std::string_view::npos ? point || !comma : comma && !point;
}

std::optional<double> parseSeconds(std::string_view text)
{
    const bool hasColon = text.find(':') != std::string_view::npos;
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
    const std::optional<double> last = parseNumber(without("s", text));
    if (!last || *last < 0 || (hasColon && *last > 60) || minutes * 60 + *last > maxSeconds)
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
    if (isMissing(text) || text == "?" || isOneOf(word, {"unsure", "unknown", "uncertain", "maybe"}))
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
        if ((c & 0x80) != 0) {
            QString text = toQString(name).normalized(QString::NormalizationForm_KC).toLower();
            return text.removeIf([](QChar each) { return !each.isLetterOrNumber() && !each.isSurrogate(); })
                .toStdString();
        }
        if (c >= 'A' && c <= 'Z')
            plain += char(c - 'A' + 'a');
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            plain += c;
    }
    return plain;
}

} // namespace calltune

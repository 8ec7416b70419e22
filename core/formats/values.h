#pragma once

#include "core/table/labels.h"

#include <optional>
#include <string_view>

namespace calltune {

/// The latest time that a table may name: 115 days.
constexpr double maxSeconds = 1e7;

/// A number with a decimal point or comma, whatever the locale, and with its thousands parted in any way that leaves
/// no doubt. Infinities count, NaN does not.
std::optional<double> parseNumber(std::string_view text);

/// A number, or a percentage as its fraction.
std::optional<double> parseScore(std::string_view text);

std::optional<double> parseHertz(std::string_view text);

/// The decimal marks that a table is seen to use.
struct DecimalMarks {
    bool point = false;
    bool comma = false;

    void note(std::string_view text);
    /// Whether `text`, such as 1,234, may as well mean thousands in this table.
    bool leaveInDoubt(std::string_view text) const;
};

/// Seconds from 0 to `maxSeconds`, given as a number, mm:ss or hh:mm:ss.
std::optional<double> parseSeconds(std::string_view text);

/// 1 and 0, true and false, yes and no, right and wrong, and the like. An empty or unsure cell is Unknown.
std::optional<Presence> parsePresence(std::string_view text);

/// Whether a cell is empty, or holds what programs write for a missing value.
bool isMissing(std::string_view text);

/// Whether `text` is one or more digits and nothing else.
bool isDigits(std::string_view text);

/// Whether a spreadsheet would run this text as a formula.
bool looksLikeFormula(std::string_view text);

/// A name, without the apostrophe that keeps a spreadsheet from running it.
QString parseName(std::string_view text);

/// Only the letters and digits of a column's name, in lower case: the form in which such names compare.
std::string plainName(std::string_view name);

} // namespace calltune

#include "core/formats/audacity_reader.h"

#include "core/formats/body_reader.h"
#include "core/formats/text_file.h"
#include "core/formats/values.h"

namespace calltune {
namespace {

struct ScoredText {
    std::string_view names;
    std::optional<double> score;
};

/// The score is a field of its own or, in early BirdNET versions and our own export, follows a comma in the text.
ScoredText splitScore(std::string_view text, std::string_view nextField)
{
    if (!nextField.empty())
        return {text, parseNumber(nextField)};
    const std::size_t comma = text.rfind(", ");
    const std::optional<double> score =
        comma == std::string_view::npos ? std::nullopt : parseNumber(text.substr(comma + 2));
    return {score ? text.substr(0, comma) : text, score};
}

} // namespace

bool isAudacityTrack(const Preview& preview)
{
    if (preview.header.empty())
        return true;
    if (preview.hasHeader || preview.header.size() < 2)
        return false;
    bool someText = preview.dialect.separator == '\t' && preview.header.size() <= 3;
    for (std::size_t row = 0; row < preview.rows.size(); ++row) {
        if (preview.cell(row, 0) == "\\")
            return true;
        if (parseSeconds(preview.cell(row, 0)) > parseSeconds(preview.cell(row, 1)) && !someText)
            return false;
        someText = someText || (!isMissing(preview.cell(row, 2)) && !parseNumber(preview.cell(row, 2)));
    }
    return someText;
}

bool hasAudacityScores(const Preview& preview)
{
    return !preview.rows.empty() && splitScore(preview.cell(0, 2), preview.cell(0, 3)).score;
}

Sheet readAudacityTrack(TextFile& file, const Preview& preview, Purpose purpose)
{
    Sheet lines{.path = file.path(), .dialect = preview.dialect};
    lines.columns.resize(std::max<std::size_t>(4, preview.header.size()));
    if (!preview.header.empty())
        readBody(file, preview, lines);

    enum { Start, End, Text, Score, Scientific, Common, Low, High };
    const bool scored = hasAudacityScores(preview);
    if (purpose == Purpose::Scores && !scored && lines.rowCount > 0)
        throw Error(file.path(), "holds Audacity labels with no scores. Open it as labels.");
    Sheet sheet{.path = file.path(), .layout = &audacityLayout(purpose), .dialect = {'\t'}, .hasHeader = false};
    sheet.columns = {{"start", Role::Start},
                     {"end", Role::End},
                     {"text", scored ? Role::Other : Role::Class},
                     {"score", Role::Score, {}, true},
                     {"scientific_name", Role::Scientific},
                     {"common_name", Role::Common},
                     {"low_hz", Role::LowHz},
                     {"high_hz", Role::HighHz}};
    const auto cell = [&](int row, int column) { return lines.columns[column].text[row]; };
    const auto put = [&](int column, std::string_view text) { sheet.columns[column].text.append(text); };
    for (int row = 0; row < lines.rowCount; ++row) {
        if (cell(row, 0) == "\\")
            continue;
        const auto [names, score] = scored ? splitScore(cell(row, 2), cell(row, 3)) : ScoredText{cell(row, 2), 0};
        if (!score)
            throw lines.errorAt(row, sheet.columns[Score], notA(cell(row, 3), "a number"));
        const std::size_t comma = names.find(", ");
        const bool hasBoth = scored && comma != std::string_view::npos;
        const bool hasBand = row + 1 < lines.rowCount && cell(row + 1, 0) == "\\";
        put(Start, cell(row, 0));
        put(End, cell(row, 1));
        put(Text, names);
        sheet.columns[Score].numbers.push_back(*score);
        put(Scientific, hasBoth ? names.substr(0, comma) : "");
        put(Common, hasBoth ? names.substr(comma + 2) : scored ? names : "");
        put(Low, hasBand ? cell(row + 1, 1) : "");
        put(High, hasBand ? cell(row + 1, 2) : "");
        sheet.noteLine(sheet.rowCount++, lines.lineOf(row));
    }
    sheet.ownColumnCount = Score + 1;
    return sheet;
}

} // namespace calltune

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

/// BirdNET writes "Scientific name, Common name". A name with a comma of its own is written twice.
std::pair<std::string_view, std::string_view> splitNames(std::string_view names)
{
    const std::string_view half = names.substr(0, (names.size() - 1) / 2);
    if (names.size() == 2 * half.size() + 2 && names.ends_with(half) && names.substr(half.size(), 2) == ", ")
        return {{}, half};
    const std::size_t comma = names.find(", ");
    if (comma == std::string_view::npos)
        return {{}, names};
    return {names.substr(0, comma), names.substr(comma + 2)};
}

} // namespace

bool isAudacityTrack(const Preview& preview)
{
    if (preview.header.empty())
        return true;
    if (preview.hasHeader || preview.header.size() < 2)
        return false;
    // With numbers for text, only its shape and its times tell a track from a matrix of scores.
    bool runsForward = preview.dialect.separator == '\t' && preview.header.size() <= 3;
    for (std::size_t row = 0; row < preview.rows.size(); ++row) {
        const std::string_view text = preview.cell(row, 2);
        if (preview.cell(row, 0) == "\\" ||
            (!isMissing(text) && !parseNumber(text) && !parseNumber(preview.cell(row, 4))))
            return true;
        runsForward = runsForward && parseSeconds(preview.cell(row, 0)) <= parseSeconds(preview.cell(row, 1)) &&
                      (text.empty() || isDigits(text));
    }
    return runsForward;
}

bool hasAudacityScores(const Preview& preview)
{
    for (std::size_t row = 0; row < preview.rows.size(); ++row) {
        if (preview.cell(row, 0) != "\\" && !splitScore(preview.cell(row, 2), preview.cell(row, 3)).score)
            return false;
    }
    return !preview.rows.empty();
}

Sheet readAudacityTrack(TextFile& file, const Preview& preview, Purpose purpose)
{
    Sheet lines{.path = file.path(), .dialect = preview.dialect};
    lines.columns.resize(std::max<std::size_t>(4, preview.header.size()));
    lines.columns[0].role = Role::Start;
    lines.columns[1].role = Role::End;
    if (!preview.header.empty())
        readBody(file, preview, lines);

    enum { Start, End, Text, Score, Scientific, Common, Name, Low, High, State };
    const bool wantsScores = purpose == Purpose::Scores;
    if (wantsScores && !preview.rows.empty() && !splitScore(preview.cell(0, 2), preview.cell(0, 3)).score)
        throw Error(file.path(), "holds Audacity labels with no scores. Open it as labels.");
    Sheet sheet{.path = file.path(),
                .layout = &audacityLayout(purpose),
                .dialect = {'\t'},
                .hasHeader = false,
                .marks = lines.marks};
    sheet.columns = {{"start", Role::Start},
                     {"end", Role::End},
                     {"text", Role::Other},
                     {"score", Role::Score, {}, true},
                     {"scientific_name", Role::Scientific},
                     {"common_name", Role::Common},
                     {"name", Role::Class},
                     {"low_hz", Role::LowHz},
                     {"high_hz", Role::HighHz},
                     {"state", Role::Other}};
    const auto cell = [&](int row, int column) { return lines.columns[column].text[row]; };
    const auto put = [&](int column, std::string_view text) { sheet.columns[column].text.append(text); };
    for (int row = 0; row < lines.rowCount; ++row) {
        if (cell(row, 0) == "\\")
            continue;
        const auto [names, score] = splitScore(cell(row, 2), cell(row, 3));
        if (!score && wantsScores)
            throw lines.errorAt(row, sheet.columns[Score], notA(cell(row, 3), "a number"));
        // People add labels of their own to a model's track, and "wren, 2" is one of those.
        const bool isScored = score && (wantsScores || *score <= 1 || *score != std::floor(*score));
        const auto [scientific, common] = isScored ? splitNames(names) : std::pair(std::string_view(), cell(row, 2));
        const bool hasBand = row + 1 < lines.rowCount && cell(row + 1, 0) == "\\";
        put(Start, cell(row, 0));
        put(End, cell(row, 1));
        put(Text, names);
        sheet.columns[Score].numbers.push_back(score.value_or(0));
        put(Scientific, scientific);
        put(Common, isScored ? common : "");
        // "Wren?" is how people, and our own tracks of segments, say that they are not sure.
        const bool isDoubted = !isScored && common.size() > 1 && common.ends_with('?');
        if (isDoubted)
            sheet.columns[State].role = Role::Verdict;
        put(State, isDoubted ? "?" : "1");
        put(Name, isScored ? "" : common.substr(0, common.size() - int(isDoubted)));
        put(Low, hasBand ? cell(row + 1, 1) : "");
        put(High, hasBand ? cell(row + 1, 2) : "");
        sheet.noteLine(sheet.rowCount++, lines.lineOf(row));
    }
    sheet.ownColumnCount = Score + 1;
    return sheet;
}

} // namespace calltune

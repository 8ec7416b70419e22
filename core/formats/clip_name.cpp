#include "core/formats/clip_name.h"

#include <QRegularExpression>

namespace calltune {
namespace {

struct ClipName {
    double score;
    std::string recording;
    std::string start;
    std::string end;
};

std::optional<ClipName> parseClipName(std::string_view text)
{
    if (text.find("s_") == std::string_view::npos)
        return {};
    static const QRegularExpression form(R"((?:^|[/\\])([01]\.\d{1,20})_\d+_([^/\\]+)_([\d.]+)s_([\d.]+)s(?:\.\w+)?$)");
    const QRegularExpressionMatch match = form.match(toQString(text));
    if (!match.hasMatch())
        return {};
    return ClipName{match.captured(1).toDouble(), match.captured(2).toStdString(), match.captured(3).toStdString(),
                    match.captured(4).toStdString()};
}

} // namespace

bool isClipName(std::string_view text)
{
    return parseClipName(text).has_value();
}

void expandClipNames(Sheet& sheet)
{
    const std::vector<ClipName> clips = sheet.parseDistinct(
        *sheet.find(Role::ClipName), "a clip name such as 0.92_1_site_3.0s_6.0s.wav", parseClipName);
    const std::vector<int> codes = sheet.find(Role::ClipName)->text.codes;
    const auto addText = [&](const char* name, Role role, std::string ClipName::* part) {
        SheetColumn& column = sheet.columns.emplace_back(SheetColumn{name, role});
        for (const int code : codes)
            column.text.append(clips[code].*part);
    };
    for (SheetColumn& column : sheet.columns) {
        if (column.role == Role::Recording || column.role == Role::RowId || column.role == Role::End)
            column.role = Role::Other;
    }
    addText("recording", Role::Recording, &ClipName::recording);
    addText("start", Role::Start, &ClipName::start);
    addText("end", Role::End, &ClipName::end);
    if (sheet.find(Role::Score) == nullptr) {
        SheetColumn& scores = sheet.columns.emplace_back(SheetColumn{"score", Role::Score, {}, true});
        for (const int code : codes)
            scores.numbers.push_back(clips[code].score);
    }
}

} // namespace calltune

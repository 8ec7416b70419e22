#include "core/formats/name_table.h"

#include "core/formats/body_reader.h"
#include "core/formats/text_file.h"
#include "core/formats/values.h"

#include <QRegularExpression>

namespace calltune {
namespace {

/// Positions in the header, or -1.
struct NameColumns {
    int code;
    int scientific;
    int common;

    bool areEnough() const { return int(code >= 0) + int(scientific >= 0) + int(common >= 0) >= 2; }
};

int columnNamed(const Preview& preview, const std::vector<std::string_view>& names)
{
    std::vector<std::string> header;
    std::ranges::transform(preview.header, std::back_inserter(header), plainName);
    for (const std::string_view name : names) {
        if (const auto found = std::ranges::find(header, name); found != header.end())
            return int(found - header.begin());
    }
    return -1;
}

NameColumns nameColumnsOf(const Preview& preview)
{
    std::vector<std::string_view> common = infoOf(Role::Common).columnNames;
    common.emplace_back("name");
    return {columnNamed(preview, {"primarylabel", "speciescode", "ebirdcode", "code", "label", "speciesid", "class"}),
            columnNamed(preview, infoOf(Role::Scientific).columnNames), columnNamed(preview, common)};
}

Preview namePreview(const TextFile& file)
{
    return previewOf(file, [](const Preview& preview) { return nameColumnsOf(preview).areEnough(); });
}

bool isBirdNetList(const TextFile& file)
{
    static const QRegularExpression line(R"(^[\s"]*\p{L}[^_\t;,]*_[^_\t]+$)");
    static const QRegularExpression filled(R"(^\s*[^#\s])");
    const QStringList lines = toQString(file.head()).replace('\r', '\n').split('\n').filter(filled).mid(0, 20);
    // A label list has one underscore a line too, but no space before it.
    const auto startsWithBinomial = [](const QString& each) { return each.section('_', 0, 0).trimmed().contains(' '); };
    return lines.filter(line).size() == lines.size() && std::ranges::any_of(lines, startsWithBinomial);
}

} // namespace

bool isNameTable(const QString& path, const QString& encoding)
{
    const TextFile file(path, encoding);
    if (isBirdNetList(file))
        return true;
    const Preview preview = namePreview(file);
    const auto has = [&](Role role) {
        const int column = columnNamed(preview, infoOf(role).columnNames);
        return column >= 0 && plainName(preview.header[column]) != "id";
    };
    return nameColumnsOf(preview).areEnough() &&
           std::ranges::none_of(std::array{Role::Recording, Role::RowId, Role::Start, Role::Score}, has);
}

std::vector<SpeciesName> readNameTable(const QString& path, const QString& encoding)
{
    TextFile file(path, encoding);
    std::vector<SpeciesName> species;
    const Preview preview = namePreview(file);
    const NameColumns columns = nameColumnsOf(preview);
    if (!columns.areEnough()) {
        if (!isBirdNetList(file))
            throw Error(
                path,
                "is no table of names. It needs two of the columns species_code, scientific_name and common_name.");
        for (const QString& line : readLines(path, encoding))
            species.push_back({{}, line.section('_', 0, 0), line.section('_', 1)});
        return species;
    }

    Sheet sheet{.path = path, .dialect = preview.dialect};
    sheet.columns.resize(preview.header.size());
    readBody(file, preview, sheet);
    for (int row = 0; row < sheet.rowCount; ++row) {
        const auto cell = [&](int column) {
            return column < 0 ? QString() : parseName(sheet.columns[column].text[row]);
        };
        species.push_back({cell(columns.code), cell(columns.scientific), cell(columns.common)});
    }
    return species;
}

} // namespace calltune

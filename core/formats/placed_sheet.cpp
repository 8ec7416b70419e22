#include "core/formats/placed_sheet.h"

#include "core/formats/values.h"

#include <QFileInfo>

#include <cmath>

namespace calltune {
namespace {

/// Splits at the last underscore.
std::pair<std::string_view, std::string_view> splitLast(std::string_view id)
{
    const std::size_t joint = id.rfind('_');
    if (joint == std::string_view::npos)
        return {id, {}};
    return {id.substr(0, joint), id.substr(joint + 1)};
}

} // namespace

bool PlacedSheet::absorb(const PlacedSheet& other)
{
    constexpr double mostCells = 1e6;
    const auto traits = [](const PlacedSheet& each) {
        const bool isBare = each.sheet.layout->is(Layout::Wide) && each.sheet.rowCount == 0;
        return std::tuple(each.m_timing, each.m_grid, each.m_indices.empty(), isBare);
    };
    // Where no column names a class, the file's name does.
    const bool mayJoin = sheet.layout->is(Layout::Wide) || namesClasses();
    if (!mayJoin ||
        double(std::max(other.sheet.rowCount, sheet.rowsOfFile(0).size())) * double(sheet.columns.size()) > mostCells ||
        sheet.rowCount + other.sheet.rowCount > maxRows || traits(*this) != traits(other) || !sheet.isLike(other.sheet))
        return false;

    const auto namesBefore = int(m_names.size());
    if (other.isNamedByFile())
        m_namesOfFiles.emplace_back(namesBefore, other.sheet.path);
    m_nameCodes.resize(sheet.rowCount);
    for (int row = 0; row < other.sheet.rowCount; ++row)
        m_nameCodes.push_back(namesBefore + other.nameAt(row));
    m_names.insert(m_names.end(), other.m_names.begin(), other.m_names.end());
    m_indices.insert(m_indices.end(), other.m_indices.begin(), other.m_indices.end());
    m_idClasses.append(other.m_idClasses);

    const std::vector<std::vector<int>> codes = sheet.append(other.sheet);
    for (const auto times :
         {&PlacedSheet::m_start, &PlacedSheet::m_end, &PlacedSheet::m_duration, &PlacedSheet::m_offset}) {
        Times& own = this->*times;
        if (!own)
            continue;
        own.byCode.resize(sheet.columns[own.column].text.dictionary.size());
        for (std::size_t code = 0; code < codes[own.column].size(); ++code)
            own.byCode[codes[own.column][code]] = (other.*times).byCode[code];
    }
    return true;
}

void PlacedSheet::enrol(std::span<PlacedSheet> sheets, RecordingCatalogue& catalogue)
{
    QStringList paths;
    for (const PlacedSheet& each : sheets) {
        for (const auto& [name, path] : each.m_namesOfFiles)
            paths << path;
    }
    const std::vector<RecordingName> fileNames = RecordingName::fromTableFiles(paths);
    auto fileName = fileNames.begin();
    for (PlacedSheet& each : sheets) {
        for (const auto& [name, path] : each.m_namesOfFiles)
            each.m_names[name] = *fileName++;
    }

    // Tables that name their recordings and tables named after one are two ways to say the same, and so must pair.
    const auto hasIds = [](const PlacedSheet& each) {
        return each.sheet.find(Role::Recording) != nullptr || each.sheet.find(Role::RowId) != nullptr;
    };
    for (const bool withIds : {true, false}) {
        std::vector<PlacedSheet*> group;
        std::vector<RecordingName> names;
        for (PlacedSheet& each : sheets) {
            if (hasIds(each) == withIds) {
                group.push_back(&each);
                std::ranges::move(each.m_names, std::back_inserter(names));
            }
        }
        const std::vector<int> ids = catalogue.add(names);
        auto id = ids.begin();
        for (PlacedSheet* each : group) {
            each->m_recordings.assign(id, id + std::ssize(each->m_names));
            id += std::ssize(std::exchange(each->m_names, {}));
        }
    }
}

PlacedSheet::PlacedSheet(Sheet source, const ReadOptions& options) : sheet(std::move(source))
{
    readNames();
    readTimes(options);
    if (m_names.empty()) {
        m_names.emplace_back();
        m_namesOfFiles.emplace_back(0, sheet.path);
    }
}

void PlacedSheet::readNames()
{
    const SheetColumn* rowId = sheet.find(Role::RowId);
    const SheetColumn* ids = rowId != nullptr ? rowId : sheet.find(Role::Recording);
    if (ids == nullptr && !sheet.partName.isEmpty())
        m_names.push_back(RecordingName::fromPath(sheet.partName));
    if (ids == nullptr)
        return;

    Dictionary paths;
    const bool hasClass = sheet.layout->is(Layout::ClassInId);
    const std::vector<int> pathOfCode = sheet.parseDistinct(*ids, "the name of a recording", [&](std::string_view id) {
        id = rowId != nullptr ? splitLast(id).first : id;
        id = hasClass ? splitLast(id).first : id;
        return id.empty() ? std::nullopt : std::optional(paths.intern(id));
    });
    m_nameCodes.reserve(sheet.rowCount);
    for (int row = 0; row < sheet.rowCount; ++row) {
        m_nameCodes.push_back(pathOfCode[ids->text.codes[row]]);
        if (hasClass)
            m_idClasses.append(splitLast(splitLast(ids->text[row]).first).second);
    }

    const Dictionary given = paths;
    for (const Role role : {Role::Folder, Role::RootFolder}) {
        const SheetColumn* folders = sheet.find(role);
        if (folders == nullptr)
            continue;
        Dictionary longer;
        std::string path;
        for (int row = 0; row < sheet.rowCount; ++row) {
            const std::string_view inner = paths[m_nameCodes[row]];
            const bool isPlaced = role == Role::Folder && inner.find_first_of("/\\") != std::string_view::npos &&
                                  inner.find(folders->text[row]) != std::string_view::npos;
            path = isPlaced || isMissing(folders->text[row]) ? "" : folders->text[row];
            m_nameCodes[row] = longer.intern(path.append(path.empty() ? "" : "/").append(inner));
        }
        paths = std::move(longer);
    }
    for (int code = 0; code < paths.size(); ++code)
        m_names.push_back(RecordingName::fromPath(parseName(paths[code])));
    // A site tells recordings apart, but is no part of what the table calls them.
    const SheetColumn* sites = sheet.find(Role::RootFolder) == nullptr ? sheet.find(Role::Folder) : nullptr;
    for (int row = 0; row < sheet.rowCount && sites != nullptr; ++row) {
        if (row == 0 || m_nameCodes[row] != m_nameCodes[row - 1])
            m_names[m_nameCodes[row]].path = parseName(given[pathOfCode[ids->text.codes[row]]]);
    }

    // A table that lies beside one recording and names it without a folder is in that recording's folder.
    if (m_names.size() == 1 && m_names[0].folders.isEmpty() && !sheet.layout->is(Layout::Wide) &&
        QFileInfo(sheet.path).fileName().startsWith(m_names[0].stem + '.'))
        m_names[0].folders = RecordingName::fromPath(QFileInfo(sheet.path).absoluteFilePath()).folders;
}

void PlacedSheet::readTimes(const ReadOptions& options)
{
    m_start = timesOf(Role::Start);
    m_end = timesOf(Role::End);
    m_offset = timesOf(Role::FileOffset);
    if (m_start && !m_end)
        m_duration = timesOf(Role::Duration);
    if (const SheetColumn* rowId = sheet.find(Role::RowId); rowId != nullptr && !m_start) {
        const auto endOf = [](std::string_view id) {
            const std::optional<double> end = parseSeconds(splitLast(id).second);
            return end > 0.0 ? end : std::nullopt;
        };
        m_end = {int(rowId - sheet.columns.data()),
                 sheet.parseDistinct(
                     *rowId, "<recording>_<end second>. For plain ids give --column recording=" + rowId->name, endOf)};
    }

    if (m_end && !m_start && sheet.find(Role::RowId) == nullptr && !sheet.layout->is(Layout::Wide) &&
        !sheet.layout->is(Layout::Windows) && !options.windowSeconds)
        throw Error(sheet.path,
                    "has end times but no start times. Name them with --column start=NAME, or give --window.");
    if (m_start || m_end) {
        m_timing = Rows::Timing::Timed;
        m_grid.windowSeconds = options.windowSeconds.value_or(0);
        if (!m_start && !options.windowSeconds) {
            m_grid.windowSeconds = birdClefWindowSeconds;
            for (const double end : m_end.byCode)
                m_grid.windowSeconds = std::min(m_grid.windowSeconds, end);
        }
        if (!m_end && !m_duration && !options.windowSeconds && sheet.layout->purpose == Purpose::Scores)
            throw Error(sheet.path, "has start times but no end times. Give the length of a window with --window.");
        return;
    }

    const bool idsRepeat = sheet.idsWereSupplied && m_names.size() < m_nameCodes.size();
    if (const SheetColumn* index = sheet.find(Role::Index)) {
        const std::vector<int> byCode = sheet.parseDistinct(*index, "a window's number", [](std::string_view text) {
            const double number = parseNumber(text).value_or(-1);
            return number >= 0 && number < maxRows && number == std::floor(number) ? std::optional(int(number))
                                                                                   : std::nullopt;
        });
        for (const int code : index->text.codes)
            m_indices.push_back(byCode[code]);
    } else if (sheet.layout->is(Layout::Wide) && (m_nameCodes.empty() || idsRepeat)) {
        std::vector<int> counts(m_names.size() + 1);
        for (int row = 0; row < sheet.rowCount; ++row)
            m_indices.push_back(counts[m_nameCodes.empty() ? 0 : m_nameCodes[row]]++);
    } else {
        return;
    }
    const double hop = options.hopSeconds.value_or(options.windowSeconds.value_or(1));
    m_grid = {options.windowSeconds.value_or(hop), hop};
    m_timing = options.hopSeconds || options.windowSeconds ? Rows::Timing::Timed : Rows::Timing::Indexed;
    if (m_timing == Rows::Timing::Indexed && sheet.layout->purpose == Purpose::Labels)
        throw Error(sheet.path,
                    "numbers its windows, so its labels need times. Give --hop, and --window if they overlap.");
}

PlacedSheet::Times PlacedSheet::timesOf(Role role) const
{
    const SheetColumn* column = sheet.find(role);
    if (column == nullptr)
        return {};
    sheet.requireClearMarks(*column);
    const auto parse = [](std::string_view text) { return isMissing(text) ? std::nan("") : parseSeconds(text); };
    return {int(column - sheet.columns.data()),
            sheet.parseDistinct(*column, "a time in seconds or hh:mm:ss, from 0 to 115 days", parse)};
}

double PlacedSheet::timeAt(const Times& times, int row) const
{
    const SheetColumn& column = sheet.columns[times.column];
    const double seconds = times.byCode[column.text.codes[row]];
    if (std::isnan(seconds))
        throw sheet.errorAt(row, column, notA(column.text[row], "a time"));
    return seconds;
}

Span PlacedSheet::spanAt(int row) const
{
    if (m_timing == Rows::Timing::Whole)
        return wholeRecording;
    if (!m_indices.empty())
        return m_grid.span(m_indices[row]);
    if (!m_start) {
        const double end = timeAt(m_end, row);
        return {std::max(0.0, tidySeconds(end - m_grid.windowSeconds)), end};
    }
    const double start = timeAt(m_start, row);
    const double length = m_duration ? timeAt(m_duration, row) : m_grid.windowSeconds;
    // Tidying may round a sum to under a start that has finer digits.
    const double end = m_end ? timeAt(m_end, row) : std::max(start, tidySeconds(start + length));
    if (end < start)
        throw sheet.errorAt(row, sheet.columns[m_end.column], "lies before the start.");
    if (!m_offset)
        return {start, end};
    const double offset = timeAt(m_offset, row);
    // To the microsecond, since times that run on over a season have no finer digits.
    return {offset, std::max(offset, tidySeconds(offset + std::rint((end - start) * 1e6) / 1e6))};
}

bool PlacedSheet::timesMayRunOn() const
{
    if (m_offset || !m_start || m_names.size() < 2 ||
        plainName(sheet.columns[m_start.column].name.toStdString()) != "begintimes")
        return false;
    for (int row = 1; row < sheet.rowCount; ++row) {
        if (nameAt(row) != nameAt(row - 1) && spanAt(row).start <= spanAt(row - 1).start)
            return false;
    }
    return true;
}

bool PlacedSheet::namesClasses() const
{
    return std::ranges::any_of(std::array{Role::Class, Role::Common, Role::Scientific, Role::ClassList},
                               [&](Role role) { return sheet.find(role) != nullptr; });
}

SpeciesName PlacedSheet::speciesAt(int row) const
{
    const auto nameIn = [&](Role role) {
        const SheetColumn* column = sheet.find(role);
        return column == nullptr || isMissing(column->text[row]) ? QString() : parseName(column->text[row]);
    };
    const SheetColumn* named = sheet.find(Role::Class);
    const bool isCode = named != nullptr && named->name.contains("code", Qt::CaseInsensitive);
    return {isCode ? nameIn(Role::Class) : QString(), nameIn(Role::Scientific), nameIn(Role::Common)};
}

std::vector<int> PlacedSheet::classesByRow(const std::function<int(const QString&, const SpeciesName&)>& resolve) const
{
    // A column called "class" or "species" gives the name to go by. Codes and ids yield to the common name.
    const SheetColumn* named = sheet.find(Role::Class);
    const std::string title = named != nullptr ? plainName(named->name.toStdString()) : "";
    const bool leads = title == "class" || title == "species" || title == "label";
    std::vector<const SheetColumn*> sources{leads ? named : nullptr, sheet.find(Role::Common), leads ? nullptr : named,
                                            sheet.find(Role::Scientific), sheet.find(Role::ClassList)};
    std::erase(sources, nullptr);
    if (!namesClasses() && !sheet.layout->is(Layout::Selections) && sheet.rowCount > 0) {
        const SheetColumn* verdict = sheet.find(Role::Verdict);
        const bool isNamed = verdict != nullptr && !verdict->className.isEmpty();
        return std::vector(sheet.rowCount,
                           resolve(isNamed ? verdict->className : QFileInfo(sheet.path).completeBaseName(), {}));
    }

    constexpr int unseen = -3;
    std::vector<int> classes(sheet.rowCount, unnamed);
    std::vector<std::vector<int>> numbers;
    numbers.reserve(sources.size());
    for (const SheetColumn* source : sources)
        numbers.emplace_back(source->text.dictionary.size(), unseen);
    const auto take = [&](std::size_t at, RowRange rows) {
        const TextColumn& names = sources[at]->text;
        for (int row = rows.begin; row < rows.end; ++row) {
            if (classes[row] != unnamed)
                continue;
            int& number = numbers[at][names.codes[row]];
            if (const std::string_view name = names[row]; number == unseen) {
                const bool isBlank = name.empty() || (at + 1 < sources.size() && isMissing(name));
                number = isBlank ? unnamed : resolve(parseName(name), speciesAt(row));
            }
            classes[row] = number;
        }
    };
    // File by file, since a class goes by the name that it is first met under.
    for (int file = 0; file < sheet.fileCount(); ++file) {
        for (std::size_t at = 0; at < sources.size(); ++at)
            take(at, sheet.rowsOfFile(file));
    }
    return classes;
}

} // namespace calltune

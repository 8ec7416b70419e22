#include "core/tasks/rows/id_table.h"

#include "core/formats/body_reader.h"
#include "core/formats/class_columns.h"
#include "core/formats/column_look.h"
#include "core/formats/npy.h"
#include "core/formats/recognition.h"
#include "core/formats/text_file.h"
#include "core/table/score_table.h"

#include <QRegularExpression>

namespace calltune {
namespace {

const Layout rowsByIdLayout{"Rows by id", Purpose::Scores, {}, {}, Layout::Wide};

/// -1 if no name says so.
int idColumnIn(const Preview& preview, const ReadOptions& options, const QString& usualId)
{
    static const QRegularExpression endsInId(R"(([_ .-](?i:id)|[a-z]I[dD]|^(?i:(q|u|gu|uu|row)id))$)");
    const auto isFree = [&](int column) {
        return column >= 0 && std::ranges::none_of(options.columns.keys(), [&](const QString& name) {
                   return preview.columnNamed(name) == column;
               });
    };
    for (const Role role : {Role::Recording, Role::RowId}) {
        for (const QString& name : options.columns.keys(role)) {
            if (preview.columnNamed(name) >= 0)
                return preview.columnNamed(name);
        }
    }
    QStringList names{"id"};
    if (!usualId.isEmpty())
        names.prepend(usualId);
    for (const std::string& name : preview.header) {
        if (toQString(name).contains(endsInId) && plainName(name) != "foldid")
            names << toQString(name);
    }
    for (const std::string_view name : infoOf(Role::Recording).columnNames)
        names << toQString(name);
    for (const QString& name : std::as_const(names)) {
        if (isFree(preview.columnNamed(name)))
            return preview.columnNamed(name);
    }
    // A data frame's index has no name.
    const bool isIndex =
        !preview.header.empty() && preview.header.front().empty() && !ColumnLook(preview, 0).isNumeric();
    return isIndex ? 0 : -1;
}

} // namespace

IdTable::IdTable(const QString& path, const ReadOptions& options, const QString& usualId) : m_encoding(options.encoding)
{
    if (isNumpyFile(path))
        throw UnknownLayout(path, "is a NumPy array, which has no ids to join rows by. Save it as CSV with its ids.");
    preview = previewOf(TextFile(path, m_encoding), [&](const Preview& candidate) {
        const auto isNoWider = [&](const Preview::Record& row) { return row.size() <= candidate.header.size() + 1; };
        return candidate.header.size() > 1 && (candidate.rows.empty() || isNoWider(candidate.rows.front())) &&
               idColumnIn(candidate, options, usualId) >= 0;
    });
    if (preview.header.empty())
        throw Error(path, "is empty.");
    if (preview.header.size() > maxClasses)
        throw Error(path, QString("is over the limit of %1.").arg(counted(maxClasses, "column")));
    sheet = {.path = path, .layout = &rowsByIdLayout, .dialect = preview.dialect, .hasHeader = preview.hasHeader};
    QStringList names;
    for (const std::string& name : preview.header) {
        sheet.columns.push_back({.name = toQString(name), .className = parseName(name)});
        names << quoted(toQString(name));
    }
    idColumn = idColumnIn(preview, options, usualId);
    if (idColumn < 0)
        throw UnknownLayout(
            path,
            QString("has no column of ids among %1. Name it, as in --column recording=NAME.").arg(someOf(names, 8)));
    m_chosen.resize(preview.header.size());
    for (auto choice = options.columns.cbegin(); choice != options.columns.cend(); ++choice) {
        if (const int column = preview.columnNamed(choice.key()); column >= 0) {
            sheet.columns[column].role = *choice == Role::Score ? Role::ClassScore : *choice;
            m_chosen[column] = true;
        }
    }
    sheet.columns[idColumn].role = Role::Recording;
}

void IdTable::read(const Task& task)
{
    TextFile file(sheet.path, m_encoding);
    readBody(file, preview, sheet, task);
    if (sheet.rowCount == 0)
        throw Error(sheet.path, "has a header but no rows.");
    sheet.parseDistinct(sheet.columns[idColumn], "an id",
                        [](std::string_view id) { return id.empty() ? std::nullopt : std::optional(0); });
}

bool IdTable::isFree(int column) const
{
    return !m_chosen[column] && sheet.columns[column].role == Role::Other;
}

int IdTable::find(Role role, std::span<const std::string_view> plainNames) const
{
    if (const SheetColumn* marked = sheet.find(role))
        return int(marked - sheet.columns.data());
    for (const std::string_view name : plainNames) {
        if (const int column = preview.columnNamed(toQString(name)); column >= 0 && isFree(column))
            return column;
    }
    return -1;
}

std::vector<double> IdTable::firstNumbers(int column) const
{
    std::vector<double> numbers;
    for (std::size_t row = 0; row < preview.rows.size(); ++row) {
        if (const std::optional<double> number = parseScore(preview.cell(row, column)))
            numbers.push_back(*number);
    }
    return numbers;
}

QStringList IdTable::texts(int column) const
{
    const TextColumn& text = sheet.columns[column].text;
    QStringList distinct;
    for (int code = 0; code < text.dictionary.size(); ++code)
        distinct << toQString(text.dictionary[code]);
    QStringList all;
    all.reserve(sheet.rowCount);
    for (const int code : text.codes)
        all << distinct[code];
    return all;
}

void markNumberColumns(IdTable& table)
{
    std::vector<SheetColumn>& columns = table.sheet.columns;
    std::vector<int> numbers;
    std::vector<std::string> names;
    const bool areChosen = table.sheet.find(Role::ClassScore) != nullptr;
    for (int column = 0; column < table.columnCount(); ++column) {
        const ColumnLook look(table.preview, column);
        const std::string plain = plainName(table.preview.header[column]);
        if (!table.isFree(column) || plain.empty() || plain.starts_with("unnamed") || !look.isNumeric() ||
            (look.isEmpty() ? describesRow(plain) : !look.most(look.numbers)))
            continue;
        // A class or a target may well be called "second" or "weight".
        if (!describesRow(plain) || look.fractions > 0) {
            numbers.push_back(column);
            names.push_back(table.preview.header[column]);
        }
    }

    static constexpr std::array<std::string_view, 7> predictions{"prediction", "pred", "predicted",  "preds",
                                                                 "ypred",      "oof",  "predictions"};
    static constexpr std::array<std::string_view, 6> truths{"target", "ytrue", "y", "truth", "actual", "label"};
    const std::vector<ClassColumn> pairs = pairClassColumns(names);
    const int prediction = areChosen ? -1 : table.find(Role::ClassScore, predictions);
    const int truth = table.find(Role::ClassTruth, truths);
    if (prediction >= 0 && truth >= 0 && std::ranges::count(numbers, prediction) > 0 && numbers.size() <= 2) {
        columns[prediction].role = Role::ClassScore;
        columns[truth].role = Role::ClassTruth;
        columns[prediction].className = columns[truth].className;
    } else if (!pairs.empty()) {
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            columns[numbers[index]].role = pairs[index].role;
            columns[numbers[index]].className = toQString(pairs[index].className);
        }
    } else {
        // Whole numbers called "target" are the truth.
        for (const int column : numbers) {
            const bool isTruth =
                column == truth && numbers.size() > 2 && ColumnLook(table.preview, column).fractions == 0;
            columns[column].role = isTruth ? Role::ClassTruth : Role::ClassScore;
        }
    }
    for (SheetColumn& column : columns)
        column.numeric = column.role == Role::ClassScore;
}

std::vector<int> scoreColumnsOf(const IdTable& table)
{
    std::vector<int> columns;
    for (int column = 0; column < table.columnCount(); ++column) {
        if (table.sheet.columns[column].role == Role::ClassScore)
            columns.push_back(column);
    }
    return columns;
}

} // namespace calltune

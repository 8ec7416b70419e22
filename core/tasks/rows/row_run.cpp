#include "core/tasks/rows/row_run.h"

#include <QSet>

namespace calltune {
namespace {

/// The table's class for each column, or -1.
std::vector<int> classesOfIdTable(const IdTable& table, ClassNumbering& numbering)
{
    const std::vector<int> columns = scoreColumnsOf(table);
    QStringList names;
    for (const int column : columns)
        names << table.sheet.columns[column].className;
    std::vector classes(table.columnCount(), -1);
    try {
        const std::vector<int> numbers = numbering.numbersOfColumns(names);
        for (std::size_t index = 0; index < columns.size(); ++index)
            classes[columns[index]] = numbers[index];
    } catch (const Error& error) {
        throw Error(table.sheet.path, error.message());
    }
    return classes;
}

/// One class of a run, filled a table at a time.
class ColumnFiller
{
public:
    ColumnFiller(int rowCount, bool averages) : m_averages(averages), m_tableOfRow(rowCount, -1)
    {
        m_column.values.resize(rowCount);
    }

    void add(const IdTable& table, int column, std::span<const int> rows)
    {
        const SheetColumn& from = table.sheet.columns[column];
        const QStringList texts = from.numeric ? QStringList() : table.texts(column);
        m_column.texts.resize(from.numeric ? 0 : m_column.size());
        std::vector<double> own = m_column.values;
        for (int line = 0; line < table.sheet.rowCount; ++line) {
            const int row = rows[line];
            if (row < 0)
                continue;
            if (from.numeric && !(std::abs(from.numbers[line]) < 1e100))
                throw table.sheet.errorAt(line, from, "is not a finite number under 1e100.");
            const bool isRepeat =
                m_averages && from.numeric ? m_tableOfRow[row] == m_tableCount : m_tableOfRow[row] >= 0;
            if (isRepeat && (from.numeric ? own[row] != from.numbers[line] : m_column.texts[row] != texts[line]))
                throw table.sheet.errorAt(line, from,
                                          QString("gives the id %1 a second, different value.")
                                              .arg(quoted(toQString(table.sheet.columns[table.idColumn].text[line]))));
            m_tableOfRow[row] = m_tableCount;
            if (from.numeric)
                own[row] = from.numbers[line];
            else
                m_column.texts[row] = texts[line];
        }
        ++m_tableCount;
        for (std::size_t row = 0; row < own.size(); ++row)
            m_column.values[row] =
                m_averages ? std::lerp(m_column.values[row], own[row], 1.0 / m_tableCount) : own[row];
    }

    ColumnPtr finish() && { return share(std::move(m_column)); }

private:
    bool m_averages;
    Column m_column;
    std::vector<int> m_tableOfRow; ///< The last that gave it a value.
    int m_tableCount = 0;
};

} // namespace

Run buildRowRun(std::vector<IdTable> tables, ClassNumbering numbering,
                const std::function<bool(const QString&)>& isKept)
{
    Run run;
    QStringList ids;
    QHash<QString, int> rowOfId;
    std::vector<qsizetype> idCounts;
    for (const IdTable& table : tables) {
        SourceSheet& source = run.sources.emplace_back(SourceSheet{.classes = classesOfIdTable(table, numbering)});
        for (const QString& id : table.texts(table.idColumn)) {
            if (!rowOfId.contains(id) && isKept(id)) {
                rowOfId.insert(id, int(ids.size()));
                ids << id;
            }
            source.rows.push_back(rowOfId.value(id, -1));
        }
        idCounts.push_back((QSet(source.rows.begin(), source.rows.end()) -= {-1}).size());
    }
    const QString path = tables.front().sheet.path;
    if (numbering.keys().isEmpty())
        throw Error(path, "has no column left once the ignored ones are taken out.");
    const bool averages = tables.size() > 1 && std::ranges::count(idCounts, ids.size()) == std::ssize(tables);

    run.table = {.rows = std::make_shared<const Rows>(ids), .classes = numbering.keys()};
    for (int index = 0; index < run.table.classes.size(); ++index) {
        ColumnFiller filler(int(ids.size()), averages);
        for (int file = 0; file < std::ssize(tables); ++file) {
            const SourceSheet& source = run.sources.at(file);
            const auto column = std::ranges::find(source.classes, index);
            if (column == source.classes.end())
                throw Error(tables[file].sheet.path,
                            QString("has no column %1, which another file of the same run has.")
                                .arg(quoted(run.table.classes[index])));
            filler.add(tables[file], int(column - source.classes.begin()), source.rows);
        }
        run.table.columns.push_back({std::move(filler).finish(), Calibration()});
    }
    run.sources.resize(averages ? 1 : run.sources.size());
    for (int file = 0; file < run.sources.size(); ++file) {
        run.sources[file].sheet = std::move(tables[file].sheet);
        for (SheetColumn& column : run.sources[file].sheet.columns)
            column.numbers = {};
    }
    run.averagedFiles = averages ? int(tables.size()) : 0;
    run.listedRows = int(ids.size());
    run.listedClasses = run.table.classCount();
    return run;
}

QString lackOfIds(const QStringList& ids, const QString& owner, const std::function<bool(const QString&)>& has)
{
    QStringList missing;
    for (const QString& id : ids) {
        if (!has(id))
            missing << quoted(id);
    }
    return missing.isEmpty()
               ? QString()
               : QString("lacks %1 that %2 has: %3.").arg(counted(missing.size(), "id"), owner, someOf(missing));
}

void alignRun(Run& run, const Run& first)
{
    ScoreTable& table = run.table;
    for (const auto& [ours, theirs] :
         {std::pair<const ScoreTable&, const ScoreTable&>(table, first.table), {first.table, table}}) {
        const Rows& rows = *ours.rows;
        const QString lack = lackOfIds(theirs.rows->recordings(), theirs.origin,
                                       [&](const QString& id) { return rows.indexOf(id) >= 0; });
        if (!lack.isEmpty())
            throw Error(ours.origin, lack);
        for (const QString& name : theirs.classes) {
            if (!ours.classes.contains(name))
                throw Error(ours.origin,
                            QString("lacks the column %1, which %2 has.").arg(quoted(name), theirs.origin));
        }
    }
    std::vector<int> newRow;
    for (const QString& id : table.rows->recordings())
        newRow.push_back(first.table.rows->indexOf(id));
    std::vector<int> newClass;
    std::vector<ScoreColumn> columns(table.classCount());
    for (int index = 0; index < table.classCount(); ++index) {
        const Column& from = *table.columns[index].data;
        Column to = from;
        for (int row = 0; row < from.size(); ++row) {
            to.values[newRow[row]] = from.values[row];
            if (!from.texts.isEmpty())
                to.texts[newRow[row]] = from.texts[row];
        }
        newClass.push_back(int(first.table.classes.indexOf(table.classes[index])));
        columns[newClass.back()] = {share(std::move(to)), table.columns[index].calibration};
    }
    for (SourceSheet& source : run.sources) {
        for (int& row : source.rows)
            row = row < 0 ? row : newRow[row];
        for (int& index : source.classes)
            index = index < 0 ? index : newClass[index];
    }
    table.rows = first.table.rows;
    table.classes = first.table.classes;
    table.columns = std::move(columns);
}

} // namespace calltune

#include "core/formats/class_columns.h"
#include "core/formats/column_look.h"
#include "core/formats/recognition.h"
#include "core/tasks/multiclass/multiclass.h"

#include <QRegularExpression>

namespace calltune::multiclass {
namespace {

/// Finds a class by its name, or by what its column adds to a word: "cat" or "2" for prob_cat or class_2.
class ClassFinder
{
public:
    explicit ClassFinder(const ScoredClasses& classes) : m_classes(classes)
    {
        static const QRegularExpression word(
            R"(^(class|label|target|pred\w*?|prob\w*?|score|logits?|p|y)([_ .:-]+|(?=\d)))",
            QRegularExpression::CaseInsensitiveOption);
        for (int index = 0; index < classes.names.size(); ++index)
            m_byRest.insert(folded(QString(classes.names[index]).remove(word)), index);
    }

    /// -1 if there is none.
    int operator()(const QString& name) const
    {
        const int index = m_classes.indexOf(name);
        return index >= 0 ? index : m_byRest.value(folded(name), -1);
    }

private:
    const ScoredClasses& m_classes;
    QHash<QString, int> m_byRest;
};

/// For each class, its column of 0s and 1s or -1. Its name is the class's, with at most a word before or after it.
std::vector<int> flagColumns(const IdTable& table, const ScoredClasses& classes, const ClassFinder& find)
{
    static const QRegularExpression lastWord(R"([_ .:-]+[^_ .:-]+$)");
    std::vector columns(classes.names.size(), -1);
    for (const bool isExact : {true, false}) {
        for (int column = 0; column < table.columnCount(); ++column) {
            const ColumnLook look(table.preview, column);
            if ((!table.isFree(column) && table.sheet.columns[column].role != Role::ClassTruth) ||
                !look.all(look.presences))
                continue;
            const QString& name = table.sheet.columns[column].className;
            const ClassColumn marked = splitMarkedName(name.toStdString());
            const int index = isExact                           ? find(name)
                              : marked.role == Role::ClassTruth ? find(toQString(marked.className))
                              : find(name) < 0                  ? find(QString(name).remove(lastWord))
                                                                : -1;
            if (index >= 0 && columns[index] < 0)
                columns[index] = column;
        }
    }
    return columns;
}

/// One class may have no column, and is then true wherever no other is.
std::vector<int> classesByFlags(IdTable& table, std::span<const int> columns, const QStringList& names)
{
    const Sheet& sheet = table.sheet;
    std::vector classes(sheet.rowCount, -1);
    int rest = -1;
    for (int index = 0; index < std::ssize(columns); ++index) {
        if (columns[index] < 0) {
            rest = index;
            continue;
        }
        SheetColumn& column = table.sheet.columns[columns[index]];
        column.role = Role::ClassTruth;
        const std::vector<Presence> flags = sheet.parseDistinct(column, "0 or 1", [](std::string_view text) {
            return parsePresence(text) == Presence::Unknown ? std::nullopt : parsePresence(text);
        });
        for (int line = 0; line < sheet.rowCount; ++line) {
            if (flags[column.text.codes[line]] != Presence::Present)
                continue;
            if (classes[line] >= 0)
                throw sheet.errorAt(line, column,
                                    QString("is true, and so is %1. In the multiclass task only one class is.")
                                        .arg(quoted(names[classes[line]])));
            classes[line] = index;
        }
    }
    if (const auto none = std::ranges::find(classes, -1); none != classes.end() && rest < 0)
        throw Error(sheet.place(sheet.lineOf(int(none - classes.begin()))), "has no true class.");
    std::ranges::replace(classes, -1, rest);
    return classes;
}

/// The column that names each row's class, or -1. Numbers may be anything, so they count only under a label's name.
int nameColumn(const IdTable& table, const ClassFinder& find)
{
    static constexpr std::array<std::string_view, 9> names{"label", "target", "class", "truth",   "ytrue",
                                                           "y",     "actual", "gold",  "category"};
    if (const int named = table.find(Role::Class, names); named >= 0 && !table.isFree(named))
        return named;
    int best = -1;
    for (int column = 0; column < table.columnCount(); ++column) {
        const std::string plain = plainName(table.preview.header[column]);
        const bool isNamed = std::ranges::count(names, plain) > 0;
        const auto namesClass = [&](const Preview::Record& row) {
            return column < std::ssize(row) && find(toQString(row[column])) >= 0;
        };
        const bool mostNameOne =
            2 * std::ranges::count_if(table.preview.rows, namesClass) > std::ssize(table.preview.rows);
        if (!table.isFree(column) || !mostNameOne)
            continue;
        if (isNamed)
            return column;
        if (best < 0 && !ColumnLook(table.preview, column).isNumeric() && !plain.starts_with("pred"))
            best = column;
    }
    return best;
}

} // namespace

std::vector<RecordingLabels> readTruth(IdTable& table, const ScoredClasses& classes)
{
    const ClassFinder find(classes);
    const std::vector<int> flags = flagColumns(table, classes, find);
    const int named = nameColumn(table, find);
    std::vector<int> classOfLine;
    if (std::ranges::count(flags, -1) <= (named < 0 ? 1 : 0)) {
        classOfLine = classesByFlags(table, flags, classes.names);
    } else if (named >= 0) {
        SheetColumn& column = table.sheet.columns[named];
        column.role = Role::ClassTruth;
        const std::vector<int> byCode = table.sheet.parseDistinct(
            column, "a class of the scores (" + someOf(classes.names, 6) + ')', [&](std::string_view text) {
                const int index = find(toQString(text));
                return index < 0 ? std::nullopt : std::optional(index);
            });
        for (const int code : column.text.codes)
            classOfLine.push_back(byCode[code]);
    } else {
        throw UnknownLayout(
            table.sheet.path,
            QString("has neither a column that names the true class (%1), nor one of 0s and 1s for each "
                    "class. Name it, as in --column class=NAME, or leave out a column of the scores that is no class "
                    "(--ignore-class).")
                .arg(someOf(classes.names, 6)));
    }
    std::vector<RecordingLabels> truths(classOfLine.size());
    for (std::size_t line = 0; line < truths.size(); ++line)
        truths[line].labels = {{classOfLine[line]}};
    return truths;
}

} // namespace calltune::multiclass

#include "core/tasks/regression/regression.h"

#include "core/formats/class_columns.h"
#include "core/formats/column_look.h"
#include "core/formats/recognition.h"
#include "core/recipe/blend.h"
#include "core/recipe/step_types.h"
#include "core/tasks/rows/row_export.h"

namespace calltune {
namespace regression {
namespace {

/// For each class, the column that holds its truth or -1.
std::vector<int> truthColumns(const IdTable& table, const ScoredClasses& classes)
{
    QHash<QString, int> byBareName;
    for (int index = 0; index < classes.names.size(); ++index)
        byBareName.insert(folded(toQString(splitMarkedName(classes.names[index].toStdString()).className)), index);
    std::vector columns(classes.names.size(), -1);
    std::vector<int> numbers;
    for (int column = 0; column < table.columnCount(); ++column) {
        const SheetColumn& own = table.sheet.columns[column];
        const ClassColumn marked = splitMarkedName(own.className.toStdString());
        if ((!table.isFree(column) && own.role != Role::ClassTruth) || marked.role == Role::ClassScore)
            continue;
        int index = classes.indexOf(own.className);
        if (index < 0)
            index = byBareName.value(folded(toQString(marked.className)), -1);
        if (index >= 0 && (columns[index] < 0 || marked.role == Role::ClassTruth))
            columns[index] = column;
        if (const ColumnLook look(table.preview, column);
            look.all(look.numbers) && !describesRow(plainName(table.preview.header[column])))
            numbers.push_back(column);
    }
    // A lone target is "prediction" on one side and anything on the other.
    static constexpr std::array<std::string_view, 6> names{"target", "ytrue", "y", "truth", "actual", "label"};
    if (columns == std::vector{-1})
        columns = {table.find(Role::ClassTruth, names)};
    if (columns == std::vector{-1} && numbers.size() == 1 && table.columnCount() == 2)
        columns = numbers;
    return columns;
}

std::vector<RecordingLabels> readTruth(IdTable& table, const ScoredClasses& classes)
{
    const std::vector<int> columns = truthColumns(table, classes);
    if (const auto missing = std::ranges::find(columns, -1); missing != columns.end()) {
        const QString problem =
            QString("has no column of true values for %1. Pair its name (--same-class), or leave it "
                    "out (--ignore-class).")
                .arg(quoted(classes.names[missing - columns.begin()]));
        if (std::ranges::max(columns) < 0)
            throw UnknownLayout(table.sheet.path, problem);
        throw Error(table.sheet.path, problem);
    }
    std::vector<RecordingLabels> truths(table.sheet.rowCount);
    for (const int index : columns) {
        SheetColumn& column = table.sheet.columns[index];
        column.role = Role::ClassTruth;
        table.sheet.requireClearMarks(column);
        const std::vector<double> values =
            table.sheet.parseDistinct(column, "a finite number", [](std::string_view text) {
                const std::optional<double> number = parseScore(text);
                return number && std::abs(*number) < 1e100 ? number : std::nullopt;
            });
        for (std::size_t line = 0; line < truths.size(); ++line)
            truths[line].values.push_back(values[column.text.codes[line]]);
    }
    return truths;
}

/// People and instruments give few decimals, and models many.
bool holdsScores(const IdTable& table)
{
    return std::ranges::any_of(scoreColumnsOf(table), [&](int column) {
        return std::ranges::any_of(table.firstNumbers(column),
                                   [](double value) { return std::abs(value * 100 - std::round(value * 100)) > 1e-6; });
    });
}

/// Logits look like any numbers, so it takes a truth that is not 0 or 1, or scores that cannot be logits or chances.
bool suits(std::span<const IdTable> scores, std::span<const IdTable> others)
{
    QStringList names;
    std::vector<double> predicted;
    std::vector<double> known;
    const IdTable& first = scores.front();
    for (int column = 0; column < first.columnCount(); ++column) {
        const Role role = first.sheet.columns[column].role;
        if (role == Role::ClassScore)
            names << first.sheet.columns[column].className;
        if (role == Role::ClassScore || role == Role::ClassTruth)
            std::ranges::copy(first.firstNumbers(column),
                              std::back_inserter(role == Role::ClassScore ? predicted : known));
    }
    for (const IdTable& table : others) {
        for (const int column :
             truthColumns(table, {names, [&](const QString& name) { return int(names.indexOf(name)); }})) {
            if (column >= 0)
                std::ranges::copy(table.firstNumbers(column), std::back_inserter(known));
        }
    }
    if (!known.empty())
        return std::ranges::any_of(known, [](double value) { return value != 0 && value != 1; });
    return others.empty() && !predicted.empty() && std::ranges::min(predicted) >= 0 &&
           2 * std::ranges::count_if(predicted, [](double value) { return value > 1; }) > std::ssize(predicted);
}

const QList<ReadyRecipe>& ready()
{
    static const QList<ReadyRecipe> all{
        {"Round to halves", "Puts every value on the grid of 0.5.", {{&roundStep, {{"to", 0.5}}}}}};
    return all;
}

const RowTask rules{
    .markScores = markNumberColumns,
    .holdsScores = holdsScores,
    .suits = suits,
    .readTruth = readTruth,
    .knobs = knobs,
    .predictionText = predictionText,
    .truthText = truthText,
    .card = card,
    .plots = plots,
    .demo = {"Three marks for each of some invented essays, by three simulated models that are timid, and each good at "
             "one mark. Try Auto-tune, and see what Round costs.",
             {{"text", "grade"}, {"clarity", "grammar", "style"}, {{"clarity", "grammar", "style"}}},
             1000,
             drawDemoRow}};

} // namespace
} // namespace regression

const TaskType regressionTask{
    .name = "regression",
    .title = "Regression",
    .description = "Each row has a true number for each target.",
    .unit = "row",
    .column = "target",
    .columns = "targets",
    .metrics = {&regression::mcrmse, &regression::meanAbsoluteError},
    .steps = {{&blendStep}, {&regression::affineStep}, {&clipStep}, {&regression::roundStep}},
    .join = blend,
    .readyRecipes = regression::ready,
    .fits = {&regression::tuneFit, &regression::blendFit, &regression::bestRunFit, &regression::clipFit},
    .exports = {&sameRowsFormat},
    .writeLikeSample = writeRowsLikeSample,
    .rows = &regression::rules};

} // namespace calltune

#include "core/tasks/multiclass/multiclass.h"

#include "core/formats/column_look.h"
#include "core/recipe/blend.h"
#include "core/recipe/step_types.h"
#include "core/tasks/rows/row_export.h"

namespace calltune {
namespace multiclass {
namespace {

/// What arithmetic such as 1 - a - b leaves outside 0 to 1.
constexpr double roundingSlack = 1e-6;

bool holdsScores(const IdTable& table)
{
    const std::vector<int> columns = scoreColumnsOf(table);
    return std::ranges::count_if(columns, [&](int column) { return ColumnLook(table.preview, column).fractions > 0; }) >
           1;
}

bool rowsSumToOne(const IdTable& table)
{
    std::vector<double> sums(table.preview.rows.size());
    const std::vector<int> columns = scoreColumnsOf(table);
    for (const int column : columns) {
        const std::vector<double> numbers = table.firstNumbers(column);
        for (std::size_t row = 0; row < numbers.size(); ++row)
            sums[row] += std::abs(numbers[row]);
    }
    return columns.size() > 1 && !sums.empty() &&
           std::ranges::all_of(sums, [](double sum) { return std::abs(sum - 1) < 0.021; });
}

/// Logits say nothing of their task, but a truth with one class in every row does.
bool areLogitsOfOneTrueClass(const IdTable& scores, std::span<const IdTable> others)
{
    QStringList names;
    bool hasNegative = false;
    for (const int column : scoreColumnsOf(scores)) {
        names << scores.sheet.columns[column].className;
        hasNegative =
            hasNegative || std::ranges::any_of(scores.firstNumbers(column), [](double score) { return score < 0; });
    }
    return hasNegative && names.size() > 1 && std::ranges::any_of(others, [&](IdTable truth) {
               try {
                   truth.read({});
                   return !readTruth(truth, {names, [&](const QString& name) { return int(names.indexOf(name)); }})
                               .empty();
               } catch (const Error&) {
                   return false;
               }
           });
}

bool suits(std::span<const IdTable> scores, std::span<const IdTable> others)
{
    return std::ranges::all_of(
        scores, [&](const IdTable& table) { return rowsSumToOne(table) || areLogitsOfOneTrueClass(table, others); });
}

QString settle(ScoreTable& table, const ReadOptions& options)
{
    if (table.classCount() < 2)
        throw Error(table.origin, "has one column of scores, and the multiclass task needs one for each class.");
    const auto firstRowWith = [&](bool (*holds)(double)) {
        for (const ScoreColumn& column : table.columns) {
            if (const auto found = std::ranges::find_if(column.data->values, holds); found != column.data->values.end())
                return quoted(table.rows->recordings()[found - column.data->values.begin()]);
        }
        return QString();
    };
    const QString negative = firstRowWith([](double score) { return score < -roundingSlack; });
    if (options.scale.value_or(negative.isEmpty() ? Scale::Probability : Scale::Logit) == Scale::Logit) {
        table = softmax(table);
        return "its scores were taken for logits, and each row went through a softmax.";
    }
    if (!negative.isEmpty())
        throw Error(table.origin,
                    "has a negative score for " + negative + ", which is no probability. Give --scale logit.");
    if (const QString above = firstRowWith([](double score) { return score > 1 + roundingSlack; });
        !above.isEmpty() && !options.scale)
        throw Error(table.origin, "has a score above 1 for " + above +
                                      " and none that is negative. Give --scale logit or --scale probability, or "
                                      "--ignore-class for a column that is no class.");
    for (ScoreColumn& column : table.columns) {
        if (std::ranges::none_of(column.data->values, [](double score) { return score < 0; }))
            continue;
        Column raised = *column.data;
        std::ranges::replace_if(raised.values, [](double score) { return score < 0; }, 0);
        column.data = share(std::move(raised));
    }
    const std::vector<double> sums = rowSums(table.columns);
    if (const auto zero = std::ranges::find(sums, 0); zero != sums.end())
        throw Error(table.origin,
                    "gives every class 0 for " + quoted(table.rows->recordings()[zero - sums.begin()]) + '.');
    return {};
}

/// A blend of logits comes back as each class's own, which is not what a row of probabilities is.
ScoreTable join(const std::vector<ScoreTable>& runs, const Step& step, const Task& task)
{
    ScoreTable table = blend(runs, step, task);
    return table.scale == Scale::Logit ? multiClassTask.apply(Step{&clipStep}, table) : table;
}

const QList<ReadyRecipe>& ready()
{
    static const QList<ReadyRecipe> all{{"Average and clip",
                                         "The mean of the runs, held within 0.01 and 0.99, with rows that sum to 1.",
                                         withMargin({.steps = {{&blendStep, {{"method", "mean"}}}}}, 0.01).steps}};
    return all;
}

const RowTask rules{
    .markScores = markNumberColumns,
    .holdsScores = holdsScores,
    .suits = suits,
    .settle = settle,
    .readTruth = readTruth,
    .knobs = knobs,
    .predictionText = predictionText,
    .truthText = truthText,
    .card = card,
    .plots = plots,
    .demo = {"Which of two invented people a pronoun means, by two simulated models that are too sure, and worse for "
             "“she” than for “he”. Drag Temperature toward the top of its curve.",
             {{"text", "pronoun", "pronoun_start"}, {"label"}, {{"first", "second", "neither"}}},
             1200,
             drawDemoRow}};

} // namespace
} // namespace multiclass

const TaskType multiClassTask{
    .name = "multiclass",
    .title = "Multi-class",
    .description = "Exactly one class is true in each row.",
    .unit = "row",
    .column = "class",
    .columns = "classes",
    .metrics = {&multiclass::logLoss, &multiclass::accuracy},
    .steps = {{&blendStep},
              {&multiclass::temperatureStep, multiclass::applyTemperature},
              {&oddsStep, multiclass::applyFactors,
               "Multiplies each class's probability by its factor, after raising it to its slope, and divides each row "
               "by its sum."},
              {&clipStep},
              {&multiclass::renormalizeStep, multiclass::applyRenormalize}},
    .join = multiclass::join,
    .readyRecipes = multiclass::ready,
    .fits = {&multiclass::tuneFit, &multiclass::temperatureFit, &multiclass::clipFit, &multiclass::blendFit},
    .exports = {&sameRowsFormat},
    .writeLikeSample = writeRowsLikeSample,
    .rows = &multiclass::rules};

} // namespace calltune

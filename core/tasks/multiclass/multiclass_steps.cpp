#include "core/base/text.h"
#include "core/recipe/step_types.h"
#include "core/tasks/multiclass/multiclass.h"

namespace calltune::multiclass {
namespace {

/// The softmax of `logitOf(classIndex, score)`. Logs keep a low temperature from rounding a whole row to 0.
template <typename LogitOf>
ScoreTable softmaxOf(ScoreTable table, const LogitOf& logitOf)
{
    std::vector<Column> columns;
    std::vector<double> highest(table.rows->count(), -mostFinite);
    for (int index = 0; index < table.classCount(); ++index) {
        Column& column = columns.emplace_back(*table.columns[index].data);
        for (std::size_t row = 0; row < highest.size(); ++row) {
            column.values[row] = std::clamp(logitOf(index, column.values[row]), -mostFinite, mostFinite);
            highest[row] = std::max(highest[row], column.values[row]);
        }
    }
    for (int index = 0; index < table.classCount(); ++index) {
        for (std::size_t row = 0; row < highest.size(); ++row)
            columns[index].values[row] = std::exp(columns[index].values[row] - highest[row]);
        table.columns[index].data = share(std::move(columns[index]));
    }
    return applyRenormalize({}, table);
}

} // namespace

ScoreTable softmax(const ScoreTable& logits)
{
    return softmaxOf(logits, [](int, double logit) { return logit; });
}

ScoreTable applyFactors(const Step& step, const ScoreTable& table)
{
    std::vector<double> shifts = step.byClass("factors", table.classes, 1);
    std::ranges::transform(shifts, shifts.begin(), [](double factor) { return std::log(factor); });
    const std::vector<double> slopes = step.byClass("slopes", table.classes, 1);
    return softmaxOf(table, [&](int index, double score) { return slopes[index] * std::log(score) + shifts[index]; });
}

ScoreTable applyTemperature(const Step& step, const ScoreTable& table)
{
    return softmaxOf(table,
                     [temperature = step.number("value")](int, double score) { return std::log(score) / temperature; });
}

ScoreTable applyRenormalize(const Step& /*step*/, const ScoreTable& table)
{
    const std::vector<double> sums = rowSums(table.columns);
    ScoreTable result = table;
    for (ScoreColumn& each : result.columns) {
        Column column = *each.data;
        for (std::size_t row = 0; row < sums.size(); ++row)
            column.values[row] = sums[row] > 0 ? column.values[row] / sums[row] : 1.0 / table.classCount();
        each.data = share(std::move(column));
    }
    return result;
}

Recipe withMargin(const Recipe& recipe, double margin)
{
    const auto bound = [&](double value) { return margin == 0 ? QJsonValue() : value; };
    Recipe clipped = withSetting(multiClassTask, recipe, clipStep, "min", bound(margin));
    clipped = withSetting(multiClassTask, clipped, clipStep, "max", bound(roundedToDigits(1 - margin, 14)));
    if (margin != 0)
        return multiClassTask.withStep(clipped, renormalizeStep);
    if (const int index = clipped.lastStep(renormalizeStep); index >= 0 && recipe.lastStep(clipStep) >= 0)
        clipped.steps.remove(index);
    return clipped;
}

const StepType temperatureStep{"temperature",
                               "Temperature",
                               "Divides the logits by one number. Above 1 it softens a model that is too sure.",
                               {{"value", "Temperature", Field::Kind::Number, 1, 0.01, 100}},
                               nullptr};
const StepType renormalizeStep{"renormalize", "Rows sum to 1", "Divides each row by its sum.", {}, nullptr};

} // namespace calltune::multiclass

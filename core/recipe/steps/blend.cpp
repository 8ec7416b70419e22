#include "core/recipe/blend.h"
#include "core/base/error.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/recipe/mean.h"
#include "core/recipe/step_types.h"

#include <QJsonArray>
#include <QSet>

#include <numeric>

namespace calltune {
namespace {

enum class BlendMethod { Mean, Logit, Geometric, Power, Rank, Max, Min };
const QStringList blendMethodNames{"mean", "logit", "geometric", "power", "rank", "max", "min"};

QString describeRow(const Rows& rows, int recording, int row)
{
    const Span span = rows.span(recording, row);
    const QString name = quoted(rows.recordings()[recording]);
    return span == wholeRecording ? name : QString("%1 from %2 to %3").arg(name).arg(span.start).arg(span.end);
}

/// A row or class of `ours` that `theirs` lacks, in words.
QString firstLack(const ScoreTable& ours, const ScoreTable& theirs)
{
    const Rows& rows = *ours.rows;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        const int other = theirs.rows->indexOf(rows.recordings()[recording]);
        if (other < 0)
            return "the recording " + quoted(rows.recordings()[recording]);
        for (int row = rows.of(recording).begin; row < rows.of(recording).end; ++row) {
            if (theirs.rows->find(other, rows.span(recording, row)) < 0)
                return "the row " + describeRow(rows, recording, row);
        }
    }
    return {};
}

/// Each score's average rank, over the number of rows.
ColumnPtr ranksOf(const Column& column)
{
    std::vector<std::pair<double, int>> order;
    order.reserve(column.size());
    for (int row = 0; row < column.size(); ++row)
        order.emplace_back(column.values[row], row);
    std::ranges::sort(order);
    Column ranks{std::vector<double>(column.size())};
    for (int first = 0, last = 0; first < column.size(); first = last) {
        while (last < column.size() && order[last].first == order[first].first)
            ++last;
        for (int tied = first; tied < last; ++tied)
            ranks.values[order[tied].second] = (first + 1 + last) / 2.0 / column.size();
    }
    return share(std::move(ranks));
}

struct BlendPart {
    ScoreColumn column;
    double weight;
};

double blendRow(std::span<const BlendPart> parts, int row, BlendMethod method, double power, Scale scale)
{
    const auto chanceOf = [&](const BlendPart& part) {
        return Chance::of(part.column.scoreAt(row), part.column.calibration.scale());
    };
    const auto logitOfPart = [&](const BlendPart& part) {
        return part.column.calibration.logit(part.column.scoreAt(row));
    };
    const auto scoreOf = [&](const BlendPart& part) {
        return scale == Scale::Logit ? logitOfPart(part) : part.column.probabilityAt(row);
    };
    // Where all runs agree, rounding must not make 0.41019999999999995 of 0.4102.
    const auto agrees = [&](const BlendPart& part) {
        return part.column.calibration.scale() == scale &&
               part.column.scoreAt(row) == parts.front().column.scoreAt(row);
    };
    if (std::ranges::all_of(parts, agrees))
        return parts.front().column.scoreAt(row);
    switch (method) {
    case BlendMethod::Max:
        return scoreOf(std::ranges::max(parts, {}, scoreOf));
    case BlendMethod::Min:
        return scoreOf(std::ranges::min(parts, {}, scoreOf));
    case BlendMethod::Logit: {
        double sum = 0;
        for (const BlendPart& part : parts)
            sum += part.weight * logitOfPart(part);
        return std::isnan(sum) ? 0 : sum; // One run is sure of yes and another of no.
    }
    case BlendMethod::Geometric: {
        Chance product{1, 0};
        for (const BlendPart& part : parts)
            product = product * chanceOf(part).power(part.weight);
        return product.score(scale);
    }
    default:
        Mean mean;
        for (const BlendPart& part : parts)
            mean.add(method == BlendMethod::Power ? chanceOf(part).power(power) : chanceOf(part), part.weight);
        return (method == BlendMethod::Power ? mean.chance().power(1 / power) : mean.chance()).score(scale);
    }
}

ColumnPtr blendColumn(std::span<const BlendPart> parts, BlendMethod method, double power, const ScoreTable& result)
{
    Column column{.sparse = result.sparse};
    std::vector<int> rows(result.sparse ? 0 : result.rows->count());
    std::iota(rows.begin(), rows.end(), 0);
    if (result.sparse) {
        for (const BlendPart& part : parts)
            rows.insert(rows.end(), part.column.data->rows.begin(), part.column.data->rows.end());
        sortDistinct(rows);
    }
    column.values.reserve(rows.size());
    for (const int row : rows) {
        if (const double score = blendRow(parts, row, method, power, result.scale);
            !result.sparse || score != lowestScore(result.scale))
            column.append(row, score);
    }
    return share(std::move(column));
}

} // namespace

std::vector<double> blendWeights(const Step& step, const QString& className, std::size_t runCount)
{
    const QJsonValue given = step["weights"].isObject() ? step["weights"][className] : step["weights"];
    std::vector<double> weights(given.isArray() ? 0 : runCount, 1);
    for (const QJsonValue weight : given.toArray())
        weights.push_back(weight.toDouble());
    const double sum = std::reduce(weights.begin(), weights.end());
    if (weights.size() != runCount || sum <= 0)
        throw Error(QString("The blend needs one weight for each of %1, not all 0, and has %2.")
                        .arg(counted(qint64(runCount), "run"))
                        .arg(weights.size()));
    for (double& weight : weights)
        weight /= sum;
    return weights;
}

QString blendProblem(const std::vector<ScoreTable>& runs)
{
    const ScoreTable& first = runs.front();
    for (std::size_t index = 1; index < runs.size(); ++index) {
        const ScoreTable& run = runs[index];
        const QString pair = QString("Runs 1 and %1 cannot be blended: ").arg(index + 1);
        if (run.sparse != first.sparse)
            return pair + "one has every score, and the other only lists detections.";
        for (const auto& [ours, theirs, lacking] :
             {std::tuple(&first, &run, index + 1), std::tuple(&run, &first, std::size_t(1))}) {
            QString lack = *run.rows == *first.rows ? QString() : firstLack(*ours, *theirs);
            const QSet<QString> classes(theirs->classes.begin(), theirs->classes.end());
            for (const QString& name : ours->classes) {
                if (lack.isEmpty() && !run.sparse && !classes.contains(name))
                    lack = "the column " + quoted(name);
            }
            if (!lack.isEmpty())
                return pair + QString("run %1 (%2) lacks %3.").arg(QString::number(lacking), theirs->origin, lack);
        }
        if (run.rows->count() != first.rows->count())
            return pair + "their rows differ.";
    }
    return {};
}

ScoreTable blend(const std::vector<ScoreTable>& runs, const Step& step, const Task& task)
{
    return blendTaking(runs, step, task);
}

ScoreTable blendTaking(std::vector<ScoreTable> runs, const Step& step, const Task& task)
{
    if (const QString problem = blendProblem(runs); !problem.isEmpty())
        throw Error(problem);
    const auto method = BlendMethod(blendMethodNames.indexOf(step["method"].toString()));
    if (method == BlendMethod::Logit || method == BlendMethod::Geometric || method == BlendMethod::Rank)
        requireDense(runs.front(), "A " + step["method"].toString() + " blend");

    const bool isPlain = runs.front().scale == Scale::Plain;
    if (isPlain && method != BlendMethod::Mean && method != BlendMethod::Max && method != BlendMethod::Min)
        throw Error("A " + step["method"].toString() + " blend needs probabilities. Choose mean, max or min.");

    ScoreTable result = runs.front();
    const bool someLogits = std::ranges::count(runs, Scale::Logit, &ScoreTable::scale) > 0;
    if (!isPlain)
        result.scale = method == BlendMethod::Logit || (someLogits && method != BlendMethod::Rank) ? Scale::Logit
                                                                                                   : Scale::Probability;
    std::vector<QHash<QString, int>> indexOf(runs.size());
    double floor = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (int index = 0; index < runs[run].classCount(); ++index)
            indexOf[run].insert(runs[run].classes.at(index), index);
        result.classes << runs[run].classes;
        floor = std::max(floor, Calibration(runs[run].scale).probability(runs[run].floor));
    }
    result.floor = result.scale == Scale::Logit ? logitOf(floor) : floor;
    result.classes.removeDuplicates();
    result.columns.resize(result.classes.size());

    const ColumnPtr none = share({.sparse = true});
    parallelFor(result.classCount(), [&](qint64 index) {
        task.report("Blending runs", double(index) / result.classCount());
        const QString& name = result.classes.at(index);
        const std::vector<double> weights = blendWeights(step, name, runs.size());
        std::vector<BlendPart> parts;
        for (std::size_t run = 0; run < runs.size(); ++run) {
            const int own = indexOf[run].value(name, -1);
            const ColumnPtr column = own < 0 ? none : std::exchange(runs[run].columns[own].data, {});
            if (weights[run] > 0 && method == BlendMethod::Rank)
                parts.push_back({{ranksOf(*column), Calibration()}, weights[run]});
            else if (weights[run] > 0)
                parts.push_back({{column, Calibration(runs[run].scale)}, weights[run]});
        }
        result.columns[index] = {blendColumn(parts, method, step.number("power"), result), Calibration(result.scale)};
    });
    return result;
}

const StepType blendStep{
    "blend",
    "Blend runs",
    "Joins the runs by row and column. It comes first; several runs with no such step get an equal mean.",
    {{"method", "Method", Field::Kind::Choice, "mean", 0, 0, blendMethodNames},
     {"weights", "Weights", Field::Kind::NumbersByClass, QJsonValue::Undefined, 0, 1e9},
     {.name = "power",
      .title = "Power",
      .kind = Field::Kind::Number,
      .fallback = 2,
      .lowest = 0.01,
      .highest = 100,
      .methods = {"power"}}},
    nullptr,
    false,
    true};

} // namespace calltune

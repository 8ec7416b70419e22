#include "core/recipe/step_types.h"
#include "core/tasks/regression/regression.h"

#include <map>
#include <numeric>
#include <set>

namespace calltune::regression {
namespace {

/// The lowest and highest of the runs' values and of the truth, which no slider moves.
std::pair<double, double> rangeOf(const RowScene& scene, std::span<const int> targets)
{
    double lowest = mostFinite;
    double highest = -mostFinite;
    const auto widen = [&](std::span<const double> values) {
        for (const double value : values) {
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
    };
    for (const int index : targets) {
        widen(scene.truth().classes()[index].values);
        for (const ScoreTable& run : scene.runs)
            widen(run.columns[index].data->values);
    }
    return {lowest, highest > lowest ? highest : lowest + std::max(1.0, std::abs(lowest))};
}

std::vector<int> allTargets(const RowScene& scene)
{
    std::vector<int> targets(scene.table().classCount());
    std::iota(targets.begin(), targets.end(), 0);
    return targets;
}

/// Equal cells along one axis of a density plot.
struct DensityCells {
    static constexpr int count = 40;

    double origin;
    double size;

    /// Values on a grid coarser than `range` / `count`, such as grades or rounded predictions, get a cell for each
    /// step.
    static DensityCells around(std::span<const double> values, double range)
    {
        std::set<double> levels;
        for (std::size_t index = 0; index < values.size() && levels.size() <= count; ++index)
            levels.insert(values[index]);
        const DensityCells fine{values.front(), range / count};
        DensityCells coarse{fine.origin, range};
        for (auto level = levels.begin(); std::next(level) != levels.end(); ++level)
            coarse.size = std::min(coarse.size, *std::next(level) - *level);
        const auto isOnGrid = [&](double level) { return std::abs(coarse.centreOf(level) - level) < coarse.size / 10; };
        return levels.size() > 1 && coarse.size > fine.size && std::ranges::all_of(levels, isOnGrid) ? coarse : fine;
    }

    double centreOf(double value) const { return origin + size * std::round((value - origin) / size); }
};

RowPlot predictedAgainstTrue(const RowScene& scene, const Scored& scored, std::span<const int> targets)
{
    const auto [low, high] = rangeOf(scene, targets);
    std::vector<double> truths;
    std::vector<double> predictions;
    for (const int index : targets) {
        std::ranges::copy(scene.truth().classes()[index].values, std::back_inserter(truths));
        std::ranges::copy(scored.columns[index].data->values, std::back_inserter(predictions));
    }
    const DensityCells across = DensityCells::around(truths, high - low);
    const DensityCells up = DensityCells::around(predictions, high - low);

    std::map<std::pair<double, double>, std::vector<int>> rowsByCell;
    for (std::size_t index = 0; index < truths.size(); ++index)
        rowsByCell[{across.centreOf(truths[index]), up.centreOf(predictions[index])}].push_back(
            scene.truth().recordingOf(int(index % scene.truth().rowCount())));
    RowPlot plot{.kind = RowPlot::Kind::Density,
                 .title = "Predicted against true",
                 .description = "The stronger the colour, the more rows. A timid model lies flatter than the diagonal.",
                 .xTitle = "True",
                 .yTitle = "Predicted",
                 .cellSize = {across.size, up.size},
                 .hasDiagonal = true};
    std::size_t most = 1;
    for (const auto& [at, rows] : rowsByCell)
        most = std::max(most, rows.size());
    for (auto& [at, rows] : rowsByCell) {
        const QString text =
            QString("%1 near true %2, predicted %3")
                .arg(counted(std::ssize(rows), "value"), briefNumber(at.first), briefNumber(at.second));
        plot.cells.push_back({{at.first, at.second}, double(rows.size()) / double(most), {}, text, std::move(rows)});
    }
    return plot;
}

RowPlot residuals(const RowScene& scene, const Scored& scored, std::span<const int> targets)
{
    std::vector<double> errors;
    for (const int index : targets)
        std::ranges::transform(scored.columns[index].data->values, scene.truth().classes()[index].values,
                               std::back_inserter(errors), std::minus());
    const double reach = std::abs(std::ranges::max(errors, {}, [](double error) { return std::abs(error); }));
    RowPlot plot = histogramOf(scene, errors, -reach, reach, 41);
    plot.title = "Residuals";
    plot.description = "Predicted less true. An offset centres them on 0.";
    plot.xTitle = "Predicted − true";
    plot.yTitle = "Values";
    plot.note =
        "mean " + QString::number(std::accumulate(errors.begin(), errors.end(), 0.0) / double(errors.size()), 'g', 2);
    return plot;
}

RowPlot errorByTarget(const RowScene& scene, const Scored& scored)
{
    RowPlot plot{.kind = RowPlot::Kind::Bars,
                 .title = "RMSE by target",
                 .description = "MCRMSE is the mean of these. Choose a target's slider to chart it alone.",
                 .names = scene.table().classes};
    for (const Tally tally : mcrmse.makeRowMetric(scored)->classTallies()) {
        const qsizetype index = std::ssize(plot.cells);
        plot.cells.push_back({.at = {tally.value(), double(index)},
                              .label = briefNumber(tally.value()),
                              .text = plot.names[index] + ": " + briefNumber(tally.value())});
    }
    return plot;
}

QString valuesText(int count, const std::function<double(int)>& valueOf)
{
    constexpr int mostShown = 8;
    QStringList values;
    for (int index = 0; index < std::min(count, mostShown); ++index)
        values << (count == 1 ? briefNumber(valueOf(index))
                              : QString::number(valueOf(index), 'f', std::abs(valueOf(index)) < 1 ? 2 : 1));
    return values.join(' ') + (count > mostShown ? " …" : "");
}

} // namespace

std::vector<Knob> knobs(const RowScene& scene)
{
    const auto [low, high] = rangeOf(scene, allTargets(scene));
    const double unit = std::pow(10, std::floor(std::log10((high - low) / 1.5)));
    const double middle = std::midpoint(low, high);
    const auto bound = [&](const char* title, const char* field, double lowest, double highest, double neutral) {
        return knobOfField({.title = title,
                            .description = "Bounds the values of every target.",
                            .lowest = lowest,
                            .highest = highest,
                            .neutral = neutral,
                            .neutralText = "off"},
                           regressionTask, clipStep, field);
    };
    std::vector<Knob> all{knobOfField({.title = "Round to",
                                       .description = roundStep.description,
                                       .stops = {0, unit / 20, unit / 10, unit / 4, unit / 2, unit},
                                       .neutralText = "off"},
                                      regressionTask, roundStep, "to"),
                          bound("Clip below", "min", low - (high - low) / 20, middle - (high - low) / 50, -mostFinite),
                          bound("Clip above", "max", middle + (high - low) / 50, high + (high - low) / 20, mostFinite)};
    std::ranges::move(weightKnobs(scene), std::back_inserter(all));
    for (const int index : allTargets(scene)) {
        const QString& name = scene.table().classes[index];
        const auto [lowest, highest] = rangeOf(scene, std::array{index});
        const double reach = std::max(highest - lowest, std::abs(lowest + highest) / 2) / 4;
        all.push_back(knobOfField({.title = name + ": scale",
                                   .description = "Multiplies the target's values.",
                                   .className = name,
                                   .isLockable = true,
                                   .lowest = 1 / 1.5,
                                   .highest = 1.5,
                                   .isLogarithmic = true,
                                   .neutral = 1},
                                  regressionTask, affineStep, "scales"));
        all.push_back(knobOfField({.title = name + ": offset",
                                   .description = "Is added to the target's values, after the scale.",
                                   .className = name,
                                   .isLockable = true,
                                   .lowest = -reach,
                                   .highest = reach},
                                  regressionTask, affineStep, "offsets"));
        if (scene.table().classCount() > 1)
            std::ranges::move(weightKnobs(scene, name), std::back_inserter(all));
    }
    return all;
}

QString predictionText(const ScoreTable& table, int row)
{
    return valuesText(table.classCount(), [&](int index) { return table.columns[index].scoreAt(row); });
}

QString truthText(const ScoreTable& table, const Truth& truth, int scoredRow)
{
    return valuesText(table.classCount(), [&](int index) { return truth.classes()[index].values[scoredRow]; });
}

RowCard card(const RowScene& scene, int row)
{
    return cardOfNumbers(scene, row, allTargets(scene), [&](int index, int scoredRow) {
        return MarkedText::whole(briefNumber(scene.truth().classes()[index].values[scoredRow]), MarkedText::Kind::True);
    });
}

std::vector<RowPlot> plots(const RowScene& scene)
{
    const Scored scored = scene.scored();
    const auto chosen = int(scene.table().classes.indexOf(scene.chosenClass));
    const std::vector<int> targets = chosen < 0 ? allTargets(scene) : std::vector{chosen};
    std::vector<RowPlot> all{predictedAgainstTrue(scene, scored, targets), residuals(scene, scored, targets)};
    all.front().note = chosen < 0 ? "all targets" : scene.chosenClass;
    if (scene.table().classCount() > 1)
        all.push_back(errorByTarget(scene, scored));
    return all;
}

} // namespace calltune::regression

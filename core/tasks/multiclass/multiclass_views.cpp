#include "core/recipe/step_types.h"
#include "core/tasks/multiclass/multiclass.h"

#include <numeric>

namespace calltune::multiclass {
namespace {

constexpr int mostShownClasses = 12;

int trueClassAt(const Truth& truth, int scoredRow)
{
    const auto isTrue = [&](const ClassTruth& known) { return std::ranges::binary_search(known.present, scoredRow); };
    return int(std::ranges::find_if(truth.classes(), isTrue) - truth.classes().begin());
}

/// Of many classes, those with the most mistakes keep a line of their own.
RowPlot confusionMatrix(const RowScene& scene, std::span<const int> truth, std::span<const int> top)
{
    const QStringList& classes = scene.table().classes;
    std::vector<int> mistakes(classes.size());
    for (std::size_t row = 0; row < truth.size(); ++row)
        mistakes[truth[row]] += int(truth[row] != top[row]);
    std::vector<int> order(classes.size());
    std::iota(order.begin(), order.end(), 0);
    if (classes.size() > mostShownClasses)
        std::ranges::stable_sort(order, std::greater(), [&](int index) { return mistakes[index]; });

    RowPlot plot{RowPlot::Kind::Grid, "Confusion matrix",
                 "How many rows of each true class have each highest class. The colour is the share of the line.",
                 "Predicted", "True"};
    std::vector place(classes.size(), mostShownClasses);
    for (int index = 0; index < std::min(int(classes.size()), mostShownClasses); ++index) {
        place[order[index]] = index;
        plot.names << classes[order[index]];
    }
    if (classes.size() > mostShownClasses)
        plot.names << "others";
    const auto size = int(plot.names.size());
    plot.cells.resize(std::size_t(size) * size);
    std::vector<double> totals(size);
    for (int row = 0; row < std::ssize(truth); ++row) {
        plot.cells[place[truth[row]] * size + place[top[row]]].rows.push_back(scene.truth().recordingOf(row));
        ++totals[place[truth[row]]];
    }
    for (int index = 0; index < size * size; ++index) {
        RowPlot::Cell& cell = plot.cells[index];
        const auto [line, column] = std::div(index, size);
        const qint64 count = std::ssize(cell.rows);
        cell.at = QPointF(column, line);
        cell.value = double(count) / std::max(1.0, totals[line]);
        cell.label = QString::number(count);
        cell.text = QString("%1 of %2 taken for %3").arg(counted(count, "row"), plot.names[line], plot.names[column]);
    }
    return plot;
}

RowPlot reliability(const RowScene& scene, const Scored& scored, std::span<const int> truth, std::span<const int> top)
{
    constexpr int binCount = 10;
    const std::vector<double> sums = rowSums(scored.columns);
    std::vector<double> confidence(top.size());
    for (std::size_t row = 0; row < top.size(); ++row)
        confidence[row] = scored.columns[top[row]].data->values[row] / sums[row];
    RowPlot plot = histogramOf(scene, confidence, 0, 1, binCount);
    std::erase_if(plot.cells, [](const RowPlot::Cell& cell) { return cell.rows.empty(); });
    for (RowPlot::Cell& cell : plot.cells) {
        const auto right = std::ranges::count_if(
            cell.rows, [&](int row) { return truth[scene.scoredRowOf(row)] == top[scene.scoredRowOf(row)]; });
        cell.at.setY(double(right) / double(cell.rows.size()));
        cell.text += QString(", of which %1 right").arg(right);
    }
    plot.title = "Reliability";
    plot.description =
        "How often the highest class is right, by its probability. Under the diagonal the model is too sure.";
    plot.xTitle = "Highest probability";
    plot.yTitle = "Share right";
    plot.hasDiagonal = true;
    return plot;
}

} // namespace

std::vector<Knob> knobs(const RowScene& scene)
{
    std::vector<Knob> all{
        knobOfField({.title = "Temperature",
                     .description = temperatureStep.description,
                     .lowest = 0.25,
                     .highest = 4,
                     .isLogarithmic = true,
                     .neutral = 1},
                    multiClassTask, temperatureStep, "value"),
        {.title = "Clip",
         .description = "Keeps every probability this far from 0 and from 1, and then divides each row by its sum.",
         .lowest = 1e-4,
         .highest = 0.2,
         .isLogarithmic = true,
         .neutralText = "off",
         .get = [](const Recipe& recipe) { return settingOf(recipe, clipStep, "min").toDouble(); },
         .set = withMargin}};
    std::ranges::move(weightKnobs(scene), std::back_inserter(all));
    for (const QString& name : scene.table().classes) {
        all.push_back(
            knobOfField({.title = "Factor of " + name,
                         .description = "Multiplies the class's probability. Each row is then divided by its sum.",
                         .className = name,
                         .isLockable = true,
                         .lowest = 0.1,
                         .highest = 10,
                         .isLogarithmic = true,
                         .neutral = 1},
                        multiClassTask, oddsStep, "factors"));
    }
    return all;
}

QString predictionText(const ScoreTable& table, int row)
{
    const auto scoreOf = [row](const ScoreColumn& column) { return column.scoreAt(row); };
    const auto top = std::ranges::max_element(table.columns, {}, scoreOf);
    return QString("%1  %2").arg(table.classes[top - table.columns.begin()], QString::number(scoreOf(*top), 'f', 3));
}

QString truthText(const ScoreTable& table, const Truth& truth, int scoredRow)
{
    return table.classes.value(trueClassAt(truth, scoredRow));
}

RowCard card(const RowScene& scene, int row)
{
    const int truth = scene.scoredRowOf(row) < 0 ? -1 : trueClassAt(scene.truth(), scene.scoredRowOf(row));
    std::vector<int> classes(scene.table().classCount());
    std::iota(classes.begin(), classes.end(), 0);
    if (std::ssize(classes) > mostShownClasses) {
        std::ranges::stable_sort(classes, std::greater(), [&](int index) {
            return std::pair(index == truth, scene.table().columns[index].scoreAt(row));
        });
        classes.resize(mostShownClasses);
    }
    return cardOfNumbers(scene, row, classes, [truth](int index, int) {
        return index == truth ? MarkedText::whole("true", MarkedText::Kind::True) : MarkedText();
    });
}

std::vector<RowPlot> plots(const RowScene& scene)
{
    const Scored scored = scene.scored();
    const std::vector<int> truth = trueClasses(scene.truth());
    const std::vector<int> top = topClasses(scored.columns);
    return {confusionMatrix(scene, truth, top), reliability(scene, scored, truth, top)};
}

} // namespace calltune::multiclass

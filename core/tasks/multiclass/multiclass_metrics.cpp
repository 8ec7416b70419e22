#include "core/metrics/row_mean.h"
#include "core/tasks/multiclass/multiclass.h"

namespace calltune::multiclass {
namespace {

RowMean::Figures losses(const Scored& scored)
{
    constexpr double held = 1e-15;
    const std::vector<int> truth = trueClasses(*scored.truth);
    std::vector<double> figures = rowSums(scored.columns);
    for (std::size_t row = 0; row < figures.size(); ++row) {
        const double share = figures[row] > 0 ? scored.columns[truth[row]].data->values[row] / figures[row] : 0;
        figures[row] = -std::log(std::clamp(share, held, 1 - held));
    }
    return {figures};
}

RowMean::Figures hits(const Scored& scored)
{
    std::vector<double> figures(scored.truth->rowCount());
    std::ranges::transform(trueClasses(*scored.truth), topClasses(scored.columns), figures.begin(), std::equal_to());
    return {figures};
}

constexpr RowMean meanLoss{losses};
constexpr RowMean meanHit{hits};

} // namespace

std::vector<int> trueClasses(const Truth& truth)
{
    std::vector<int> classes(truth.rowCount());
    for (int index = 0; index < std::ssize(truth.classes()); ++index) {
        for (const int row : truth.classes()[index].present)
            classes[row] = index;
    }
    return classes;
}

std::vector<int> topClasses(const std::vector<ScoreColumn>& columns)
{
    std::vector<double> highest(columns.front().data->size(), -mostFinite);
    std::vector<int> classes(highest.size());
    for (int index = 0; index < std::ssize(columns); ++index) {
        for (std::size_t row = 0; row < highest.size(); ++row) {
            if (const double score = columns[index].data->values[row]; score > highest[row]) {
                highest[row] = score;
                classes[row] = index;
            }
        }
    }
    return classes;
}

std::vector<double> rowSums(const std::vector<ScoreColumn>& columns)
{
    std::vector<double> sums(columns.front().data->size());
    for (const ScoreColumn& column : columns)
        std::ranges::transform(sums, column.data->values, sums.begin(), std::plus());
    return sums;
}

const Metric logLoss = metricOfRows<meanLoss>(
    "multiclass-log-loss", "Log loss",
    "The mean of minus the log of the true class's probability, once each row is divided by its sum.",
    Metric::LowerIsBetter);
const Metric accuracy =
    metricOfRows<meanHit>("accuracy", "Accuracy", "The share of rows whose highest class is the true one.");

} // namespace calltune::multiclass

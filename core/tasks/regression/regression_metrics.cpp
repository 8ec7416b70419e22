#include "core/metrics/row_mean.h"
#include "core/tasks/regression/regression.h"

namespace calltune::regression {
namespace {

template <bool isSquared>
RowMean::Figures errors(const Scored& scored)
{
    RowMean::Figures figures(scored.columns.size(), std::vector<double>(scored.truth->rowCount()));
    for (std::size_t index = 0; index < figures.size(); ++index) {
        std::ranges::transform(scored.columns[index].data->values, scored.truth->classes()[index].values,
                               figures[index].begin(), [](double predicted, double truth) {
                                   return isSquared ? (predicted - truth) * (predicted - truth)
                                                    : std::abs(predicted - truth);
                               });
    }
    return figures;
}

constexpr RowMean rootMeanSquare{errors<true>, [](double mean) { return std::sqrt(mean); }, true};
constexpr RowMean meanAbsolute{.figures = errors<false>, .isByClass = true};

} // namespace

const Metric mcrmse = metricOfRows<rootMeanSquare>(
    "mcrmse", "MCRMSE", "The mean over targets of the root mean squared error.", Metric::LowerIsBetter);
const Metric meanAbsoluteError =
    metricOfRows<meanAbsolute>("mae", "MAE", "The mean absolute error, over all targets.", Metric::LowerIsBetter);

} // namespace calltune::regression

#pragma once

#include "core/base/task.h"
#include "core/metrics/metric.h"

namespace calltune {

/// Several ways to weigh some units, which are groups of whole recordings. A resample is one way, and so is a fold.
struct Weightings {
    int unitCount = 0;
    int count = 0;
    std::vector<double> weights; ///< All weights of unit 0, then those of unit 1.

    Weightings(int units, int ways) : unitCount(units), count(ways), weights(std::size_t(units) * ways) {}

    double& at(int unit, int way) { return weights[std::size_t(unit) * count + way]; }
};

/// The metric under each weighting, as if every recording stood in the table as often as its unit's weight says.
/// The scores are read once for all weightings. `unitOfRecording` goes by the table's recordings; its entries for
/// those with no scored row are not read.
std::vector<double> weightedValues(const Scored& scored, const Metric& metric, std::span<const int> unitOfRecording,
                                   const Weightings& weightings, const Task& task = {},
                                   const RowMetric* ready = nullptr);

/// The parts that `weightedValues` divides, for a metric of classes or of rows. Those of different recordings add up,
/// unless the metric is a mean of classes.
std::vector<Tally> weightedTallies(const Scored& scored, const Metric& metric, std::span<const int> unitOfRecording,
                                   const Weightings& weightings, const Task& task = {},
                                   const RowMetric* ready = nullptr);

/// A table on the rows that `truth` scores.
Scored scoredOf(const ScoreTable& table, std::shared_ptr<const Truth> truth, double threshold);

} // namespace calltune

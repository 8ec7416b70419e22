#pragma once

#include "core/metrics/metric.h"

namespace calltune {

/// A metric that is the mean, over a few parts, of `finish` of the mean of the part's figures over the rows.
struct RowMean {
    /// One part for each class, or one for all. Each has a figure for every scored row.
    using Figures = std::vector<std::vector<double>>;

    /// The columns are dense, and their calibrations are the identity.
    Figures (*figures)(const Scored& scored);
    double (*finish)(double mean) = [](double mean) { return mean; };
    bool isByClass = false;

    /// The metric of each scored row alone.
    std::vector<double> byRow(const Scored& scored) const;
};

/// It starts over at every change.
std::unique_ptr<RowMetric> makeRowMean(const RowMean& mean, const Scored& scored);

template <const RowMean& mean>
Metric metricOfRows(const char* name, const char* title, const char* description,
                    QFlags<Metric::Trait> traits = {}) noexcept
{
    return {.name = name,
            .title = title,
            .description = description,
            .traits = traits,
            .makeRowMetric = [](const Scored& scored) { return makeRowMean(mean, scored); },
            .rowMean = &mean};
}

struct GroupSums {
    std::vector<std::vector<double>> parts; ///< By part, then by group.
    std::vector<double> rows;               ///< How many each group has.
};

/// `groupOfRecording` goes by the table's recordings; its entries for those with no scored row are not read.
GroupSums sumByGroup(const Scored& scored, const RowMean& mean, std::span<const int> groupOfRecording, int groupCount);

} // namespace calltune

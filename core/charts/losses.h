#pragma once

#include "core/base/task.h"
#include "core/metrics/metric.h"

// Where a metric is lost. A rival outranks a class in a row where the class is present, the rival is not known to be,
// and the rival's calibrated score is higher.

namespace calltune {

struct Rival {
    int classIndex = 0;
    int rowCount = 0; ///< In how many rows it outranks the class.

    bool operator==(const Rival&) const = default;
};

/// For each class its `most` frequent rivals, from the most frequent. Uses one thread, so as not to hold up a drag.
std::vector<std::vector<Rival>> rivalsOfClasses(const Scored& scored, int most, const Task& task = {});

/// The scored rows in which this rival, or any, outranks the class, from the widest gap in probability.
std::vector<int> outrankedRows(const Scored& scored, int classIndex, std::optional<int> rival = {});

/// How much of the distance from a perfect figure is each class's. `tallies` are the metric's, one a class.
std::vector<double> lossesByClass(std::span<const Tally> tallies, const Metric& metric);

} // namespace calltune

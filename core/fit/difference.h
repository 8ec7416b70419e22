#pragma once

#include <limits>

namespace calltune {

/// A 95% interval. Its ends are NaN where it cannot be known.
struct Interval {
    double low = std::numeric_limits<double>::quiet_NaN();
    double high = std::numeric_limits<double>::quiet_NaN();
};

/// A metric before and after a change, on the same rows, with intervals from a paired bootstrap.
struct Difference {
    double before = 0;
    double after = 0;
    double gain = 0; ///< Positive if `after` is better, also for a loss.
    Interval afterInterval;
    Interval gainInterval;
    int unitCount = 0; ///< How many recordings or sites were resampled.

    bool isClearGain() const { return gainInterval.low > 0; }
    bool isClearLoss() const { return gainInterval.high < 0; }
};

} // namespace calltune

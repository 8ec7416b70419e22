#pragma once

#include "core/base/span.h"

namespace calltune {

enum class FrequencyAxis { Mel, Linear, Log };

/// A band laid out along an axis: position 0 is its low end and 1 its high end. Mel is Slaney's.
struct FrequencyScale {
    FrequencyAxis axis = FrequencyAxis::Linear;
    Band band{0, 1}; ///< Not empty, and above 0 on a log axis.

    /// All that a recording at `rate` holds. A log axis spans ten octaves.
    static FrequencyScale whole(FrequencyAxis axis, int rate);

    double positionOf(double hz) const;
    double hzAt(double position) const;

    bool operator==(const FrequencyScale&) const = default;
};

} // namespace calltune

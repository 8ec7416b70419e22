#pragma once

#include <QColor>
#include <QMetaType>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace calltune {

/// A slider's logarithmic range. Positions run from 0 to 1.
struct SliderScale {
    /// Powers of ten.
    double lowest = -3;
    double highest = 3;

    double factorAt(double position) const { return std::pow(10.0, std::lerp(lowest, highest, position)); }
    double positionOf(double factor) const
    {
        return std::clamp((std::log10(factor) - lowest) / (highest - lowest), 0.0, 1.0);
    }

    bool operator==(const SliderScale&) const = default;
};

/// A metric over a slider's range.
struct ResponseCurve {
    std::vector<double> factors; ///< Ascending.
    std::vector<double> gains;   ///< The metric, signed so that higher is better.
    double bestFactor = 1;
    double lowest = 0;
    double highest = 0;
    bool isStepped = false; ///< The slider has no values between the factors.
};

/// What a FactorView draws for one species. Its model gives this in `FactorRow::role` of every column, and takes a
/// typed value as text in the Value column.
struct FactorRow {
    enum Column { Name, Slider, Value, Precision, Recall, Share, Lock, ColumnCount };
    static constexpr int role = Qt::UserRole;

    QColor colour;
    bool hasLane = false;
    SliderScale scale;
    double factor = 1;
    /// Where a detection list's floor stops the slider.
    double highestFactor = std::numeric_limits<double>::infinity();
    bool locked = false;

    std::shared_ptr<const ResponseCurve> curve;
    bool isCurveStale = false;
    /// The least range that fills the row's height, so that a curve that hardly matters looks flat.
    double fullRange = 0;

    /// Prevalences. The reference is NaN where none is known.
    double predicted = 0;
    double reference = 0;

    bool isLockable = true;
};

} // namespace calltune

Q_DECLARE_METATYPE(calltune::FactorRow)

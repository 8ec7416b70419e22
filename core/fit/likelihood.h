#pragma once

#include "core/fit/score_histograms.h"

namespace calltune {

/// The log odds that a class is present, as a line in its logit.
struct LogisticLine {
    double slope = 1;
    double shift = 0;
};

/// How far the parts of the model may stray, as standard deviations. 0 holds a part fixed.
struct Spreads {
    double commonSlope = 0; ///< From 1.
    double classSlope = 0;  ///< From the common slope.
    double classShift = 0;  ///< From what all classes suggest for it. Narrowed if the classes turn out to agree.
    double siteShift = 0;   ///< Of a class at one site, from that class everywhere.
};

struct LikeliestLines {
    std::vector<LogisticLine> byClass;
    double classShiftSpread = 0; ///< As narrowed.
};

/// Each class's most likely line, in one hierarchical logistic regression. A class with few labels borrows from the
/// rest: its shift is drawn toward a line in the classes' mean logits, which learns whether a high mean tells of a
/// common class or only of a loud output. What belongs to one site alone is left out of the result.
LikeliestLines likeliestLines(const std::vector<ScoreHistogram>& classes, const Spreads& spreads,
                              const Task& task = {});

/// The one further shift with which the probabilities, after each class's own shift, add up to the present cells.
double balancingShift(const std::vector<ScoreHistogram>& classes, std::span<const double> shifts);

} // namespace calltune

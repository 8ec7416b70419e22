#pragma once

#include "core/fit/fit.h"
#include "core/workspace/analysis.h"

namespace calltune {

/// What a method needs to do its fit.
struct FitJob {
    const Workspace& workspace;
    const FitRequest& request;
    const Task& task;
    /// With any blend switched off, if the request names one run of several.
    Recipe recipe;
    /// Of the set that the method works on.
    std::vector<ScoreTable> runs;

    /// The recipe on the runs, not measured. Throws Error unless it has the labels that the method needs.
    Analysis labelledAnalysis() const;
    /// The request's metric, or else `usual`.
    const Metric& metricOr(const Metric& usual) const { return request.metric != nullptr ? *request.metric : usual; }
    bool isLocked(const QString& className) const { return request.locked.contains(className); }
};

/// Throws the Error of a fit that needs to know how common each class is.
void requireFullLabels(const Analysis& analysis, const FitMethod& method);

/// The highest factor that a column of `base` may get: in a detection list, the one that brings the floor to the
/// threshold.
double highestFactor(const ScoreTable& base, const Calibration& calibration, double threshold);

// In methods/.
extern const FitMethod tuneMethod, plattMethod, blendMethod, thresholdMethod, smoothMethod, boostMethod, clipMethod,
    precisionMethod, priorMethod, priorOddsMethod, priorRatioMethod, priorMatchMethod, estimateMethod, probeMethod;

} // namespace calltune

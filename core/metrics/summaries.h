#pragma once

#include "core/base/task.h"
#include "core/metrics/metric.h"

namespace calltune {

/// What can be said of one class with no labels.
struct ClassShare {
    /// The mean probability. In a detection list, whose low scores are missing, the share of rows that are detected.
    double prevalence = 0;
    int detections = 0;
};

ClassShare shareOf(const ScoreTable& table, int classIndex, double threshold);
std::vector<ClassShare> sharesOf(const ScoreTable& table, double threshold, const Task& task = {});

/// The share of rows whose highest class differs between two tables with the same rows and classes.
double topChangedShare(const ScoreTable& before, const ScoreTable& after, const Task& task = {});

/// Each class's highest calibrated score in a recording, as a key that compares across classes.
std::vector<double> peakKeysIn(const ScoreTable& table, int recording);

struct RecordingSummary {
    int errors = -1;      ///< False alarms and misses; -1 for a recording with no labels.
    int speciesCount = 0; ///< At or above the threshold somewhere.
    int topClass = -1;
    double topProbability = 0;
    /// The sum over classes of how near their peaks lie to the threshold, from 0 (certain) to 1 (on it).
    double uncertainty = 0;
    /// The largest change that the recipe makes to a class's peak probability.
    double change = 0;
};

/// One for each recording. `raw` has the same recordings and classes; `scored` is null where there are no labels.
std::vector<RecordingSummary> summariseRecordings(const ScoreTable& table, const ScoreTable& raw, const Scored* scored,
                                                  double threshold, const Task& task = {});

} // namespace calltune

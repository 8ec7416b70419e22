#pragma once

#include "core/base/task.h"
#include "core/table/score_table.h"

namespace calltune {

/// The ways from a prevalence q to a factor that need only a column's mean m and the odds T of presence in training.
enum class PriorRule {
    Prior, ///< odds(q) / T
    Odds,  ///< odds(q) / odds(m)
    Ratio  ///< q / m
};

/// Positive and finite for any prevalence and mean from 0 to 1. Cheap enough for a live slider.
double priorFactor(PriorRule rule, double prevalence, double mean, double trainOdds = 1);

/// Each column's mean probability with a factor of 1. Pass a pipeline's `base`.
std::vector<double> columnMeans(const ScoreTable& table, const Task& task = {});

/// The factor with which a dense column's mean probability is `prevalence`, or as near to it as a factor can get.
double matchingFactor(const ScoreColumn& column, double prevalence);

/// Each class's prevalence, from the scores of a dense table alone. Strictly between 0 and 1.
std::vector<double> estimatePrevalences(const ScoreTable& table, double trainOdds = 1, const Task& task = {});

} // namespace calltune

#pragma once

#include "core/fit/fit.h"
#include "core/workspace/analysis.h"

// CSV files for spreadsheets. Each is written whole or not at all, and never over one of `inputs`. All throw Error.

namespace calltune {

/// `class,factor,slope,threshold` for each class of a pipeline's `base`. The threshold is the factor as a raw score.
/// `readClassValues` reads the factors back.
void writeFactorTable(const QString& path, const ScoreTable& base, double threshold, const QStringList& inputs = {});

/// `recording,fold`, with folds from 0, and `site` where sites are known.
void writeFoldTable(const QString& path, const FitResult& result, const QStringList& inputs = {});

/// A line for each class of a measured analysis: its counts, its factor and each measured metric that goes by class.
void writeClassTable(const QString& path, const Analysis& analysis, const QStringList& inputs = {});

/// A line for each class with verdicts: their counts, and the threshold with its interval or what to review next.
void writeThresholdTable(const QString& path, const FitResult& result, const QStringList& inputs = {});

} // namespace calltune

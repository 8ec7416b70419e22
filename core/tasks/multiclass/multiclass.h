#pragma once

#include "core/fit/fit.h"
#include "core/tasks/rows/row_task.h"

// One class of several is true in each row. Tables hold probabilities, and a row counts as divided by its sum.

namespace calltune {

extern const TaskType multiClassTask;

namespace multiclass {

/// Each scored row's true class.
std::vector<int> trueClasses(const Truth& truth);
/// Each row's highest class; of equals, the first.
std::vector<int> topClasses(const std::vector<ScoreColumn>& columns);
std::vector<double> rowSums(const std::vector<ScoreColumn>& columns);

extern const Metric logLoss, accuracy;

extern const StepType temperatureStep, renormalizeStep;
ScoreTable applyFactors(const Step& step, const ScoreTable& table);
ScoreTable applyTemperature(const Step& step, const ScoreTable& table);
ScoreTable applyRenormalize(const Step& step, const ScoreTable& table);
/// Each row's exponentials, divided by their sum.
ScoreTable softmax(const ScoreTable& logits);
/// The recipe with a clip that far from 0 and from 1, and rows that sum to 1 again after it. 0 removes both steps.
Recipe withMargin(const Recipe& recipe, double margin);

extern const FitMethod tuneFit, temperatureFit, clipFit, blendFit;

std::vector<RecordingLabels> readTruth(IdTable& table, const ScoredClasses& classes);

std::vector<Knob> knobs(const RowScene& scene);
QString predictionText(const ScoreTable& table, int row);
QString truthText(const ScoreTable& table, const Truth& truth, int scoredRow);
RowCard card(const RowScene& scene, int row);
std::vector<RowPlot> plots(const RowScene& scene);

DemoRow drawDemoRow(demo::Random& random);

} // namespace multiclass
} // namespace calltune

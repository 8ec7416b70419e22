#pragma once

#include "core/fit/fit.h"
#include "core/tasks/rows/row_task.h"

// Each row has a true number for each target. A table's classes are the targets.

namespace calltune {

extern const TaskType regressionTask;

namespace regression {

extern const Metric mcrmse, meanAbsoluteError;
extern const StepType affineStep, roundStep;
extern const FitMethod tuneFit, blendFit, bestRunFit, clipFit;

std::vector<Knob> knobs(const RowScene& scene);
QString predictionText(const ScoreTable& table, int row);
QString truthText(const ScoreTable& table, const Truth& truth, int scoredRow);
RowCard card(const RowScene& scene, int row);
std::vector<RowPlot> plots(const RowScene& scene);

DemoRow drawDemoRow(demo::Random& random);

} // namespace regression
} // namespace calltune

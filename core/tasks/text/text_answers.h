#pragma once

#include "core/fit/fit.h"
#include "core/tasks/rows/row_task.h"

// Each row's answer is a few words. A table has one column, of text.

namespace calltune {

extern const TaskType textTask;

namespace answers {

/// The stretches between spaces, as views into `text`.
QList<QStringView> wordsOf(QStringView text);
/// Each word once, in lower case and in ascending order.
QStringList wordSetOf(QStringView text);
/// Of the two sets of words; 1 where both are empty.
double jaccardOf(QStringView a, QStringView b);
/// Without punctuation and space at either end, but for a bracket whose partner stays.
QStringView stripped(QStringView text);
/// The words that more than half of the weight gave, in their order in the heaviest answer that has most of them; any
/// that it lacks follow. If there are none, the heaviest answer. `weights` sum to 1.
QString vote(const QStringList& answers, std::span<const double> weights);

inline const QStringList& answersOf(const ScoreTable& table)
{
    return table.columns.front().data->texts;
}

extern const Metric jaccard, exactMatch;
extern const StepType voteStep, stripStep;
ScoreTable applyVote(const std::vector<ScoreTable>& runs, const Step& step, const Task& task);
ScoreTable applyStrip(const Step& step, const ScoreTable& table);
Recipe withStrip(Recipe recipe, bool strips);
extern const FitMethod tuneFit, voteFit;

std::vector<Knob> knobs(const RowScene& scene);
RowCard card(const RowScene& scene, int row);
std::vector<RowPlot> plots(const RowScene& scene);

DemoRow drawDemoRow(demo::Random& random);

} // namespace answers
} // namespace calltune

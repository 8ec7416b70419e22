#include "core/base/parallel.h"
#include "core/recipe/blend.h"
#include "core/tasks/text/text_answers.h"

namespace calltune::answers {

ScoreTable applyVote(const std::vector<ScoreTable>& runs, const Step& step, const Task& task)
{
    ScoreTable result = runs.front();
    const std::vector<double> weights = blendWeights(step, result.classes.front(), runs.size());
    QStringList voted(result.rows->count());
    QString* const results = voted.data();
    parallelFor(voted.size(), [&](qint64 row) {
        task.check();
        QStringList offered;
        for (const ScoreTable& run : runs)
            offered << answersOf(run)[row];
        results[row] = vote(offered, weights);
    });
    result.columns.front().data = share(Column::ofTexts(voted));
    return result;
}

ScoreTable applyStrip(const Step& /*step*/, const ScoreTable& table)
{
    QStringList texts = answersOf(table);
    for (QString& text : texts)
        text = stripped(text).toString();
    ScoreTable result = table;
    result.columns.front().data = share(Column::ofTexts(texts));
    return result;
}

Recipe withStrip(Recipe recipe, bool strips)
{
    if (strips)
        return textTask.withStep(std::move(recipe), stripStep);
    recipe.steps.removeIf([](const Step& step) { return step.enabled && step.type == &stripStep; });
    return recipe;
}

const StepType voteStep{.name = "vote",
                        .title = "Vote on words",
                        .description =
                            "Keeps the words that more than half of the weight gave, or else the heaviest run's "
                            "answer. It comes first; several runs with no such step get an equal vote.",
                        .fields = {{"weights", "Weights", Field::Kind::Numbers, QJsonValue::Undefined, 0, 1e9}},
                        .bind = nullptr,
                        .joinsRuns = true};
const StepType stripStep{"strip",
                         "Strip punctuation",
                         "Removes punctuation and space from both ends, but keeps a bracket whose partner stays.",
                         {},
                         nullptr};

} // namespace calltune::answers

#include "core/project/step_gains.h"

namespace calltune {

std::vector<StepGain> stepGains(const Workspace& workspace, std::optional<int> run, const Recipe& recipe,
                                const Metric& metric, const Analysis& raw, const Analysis& whole, const Task& task)
{
    const std::vector<ScoreTable> tables = workspace.tables(Set::Tuning, run);
    const Recipe all = tables.size() < workspace.runs(Set::Tuning).size() ? recipe.withoutBlend() : recipe;
    const auto measure = [&](qsizetype stepCount) {
        Recipe part = all;
        part.steps.resize(stepCount);
        const bool isWhole = std::none_of(all.steps.begin() + stepCount, all.steps.end(), std::mem_fn(&Step::enabled));
        if (isWhole || part == all.raw())
            return std::pair((isWhole ? whole : raw).evaluation().value(metric),
                             (isWhole ? whole : raw).truth().rowCount());
        Analysis analysis(tables, workspace.labels, part, task, stepCount == 0 ? &raw : &whole);
        analysis.measure({&metric}, task);
        return std::pair(analysis.evaluation().value(metric), analysis.truth().rowCount());
    };

    std::vector<StepGain> gains(all.steps.size());
    auto before = measure(0);
    for (qsizetype index = 0; index < all.steps.size(); ++index) {
        if (!all.steps[index].enabled)
            continue;
        const auto after = measure(index + 1);
        gains[index] = {before.first, after.first, before.second != after.second};
        before = after;
    }
    return gains;
}

} // namespace calltune

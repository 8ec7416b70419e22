#include "core/recipe/pipeline.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/recipe/blend.h"
#include "core/recipe/step_types.h"
#include "core/recipe/task_type.h"

namespace calltune {
namespace {

/// The most scores that are kept between steps: 256 MB.
constexpr qint64 keptCellBudget = 32'000'000;

bool holdSameScores(const ScoreTable& a, const ScoreTable& b)
{
    return a.rows == b.rows && std::ranges::equal(a.columns, b.columns, {}, &ScoreColumn::data, &ScoreColumn::data);
}

/// About what the table takes once it is on these rows.
double bytesOn(const ScoreTable& table, const Rows& rows)
{
    return table.sparse ? double(table.cellCount()) * (sizeof(double) + sizeof(int))
                        : double(rows.count()) * table.classCount() * sizeof(double);
}

/// The table as a stage leaves it, but for its columns.
void reshape(ScoreTable& table, const Stage& stage)
{
    if (stage.scale != table.scale)
        table.floor = stage.scale == Scale::Logit ? logitOf(table.floor) : probabilityOf(table.floor);
    table.rows = stage.rows;
    table.scale = stage.scale;
}

} // namespace

Pipeline::Pipeline(std::vector<ScoreTable> runs, const Recipe& recipe, const Task& task, const Pipeline* earlier,
                   Use use)
    : m_runs(std::move(runs)), m_sliderStep(recipe.sliderStep() < 0 ? int(recipe.steps.size()) : recipe.sliderStep())
{
    const TaskType& type = *m_runs.front().task;
    type.requireSteps(recipe);
    blendRuns(recipe, task, earlier, use);
    if (!type.isSound()) {
        m_wholeRecipe = recipe;
        applyToWholeTable(task);
        return;
    }
    bindSteps(recipe, earlier != nullptr && holdSameScores(earlier->m_input, m_input) ? earlier : nullptr);
    if (use == Use::Once)
        m_runs.clear();
    computeHead(task, use);

    const Step sliders = recipe.steps.value(m_sliderStep, Step{&oddsStep});
    const std::vector<double> factors = sliders.byClass("factors", m_base.classes, 1);
    const std::vector<double> slopes = sliders.byClass("slopes", m_base.classes, 1);
    if (!m_tail.empty() && use == Use::Live)
        requireMemory(bytesOn(m_input, *m_output.rows), "The recipe");
    parallelFor(m_base.classCount(), [&](qint64 index) {
        task.check();
        m_base.columns[index].calibration = Calibration(m_base.scale, 1, slopes[index]);
        setFactor(int(index), factors[index]);
        if (use == Use::Once)
            m_base.columns[index].data.reset();
    });
}

void Pipeline::blendRuns(const Recipe& recipe, const Task& task, const Pipeline* earlier, Use use)
{
    bool isFirst = true;
    for (const Step& step : recipe.steps) {
        if (step.enabled && step.type->joinsRuns && !isFirst)
            throw Error(
                QString("The %1 must be the first step, since the others work on one table.").arg(step.type->name));
        if (step.enabled && step.type->joinsRuns)
            m_blend = step;
        isFirst = isFirst && !step.enabled;
    }
    const TaskType& type = *m_runs.front().task;
    if (!m_blend && m_runs.size() > 1)
        m_blend = Step{type.steps.front().type};

    if (earlier != nullptr && earlier->m_blend == m_blend &&
        std::ranges::equal(earlier->m_runs, m_runs, holdSameScores)) {
        m_input = earlier->m_input;
    } else if (!m_blend) {
        m_input = m_runs.front();
    } else if (use == Use::Once && type.isSound()) {
        m_input = blendTaking(std::exchange(m_runs, {}), *m_blend, task);
    } else {
        requireMemory(bytesOn(m_runs.front(), *m_runs.front().rows), "The blend");
        m_input = type.join(m_runs, *m_blend, task);
    }
}

void Pipeline::bindSteps(const Recipe& recipe, const Pipeline* earlier)
{
    m_base = m_output = m_input;
    for (int index = 0; index < recipe.steps.size(); ++index) {
        const Step& step = recipe.steps[index];
        if (!step.enabled || step.type == &blendStep || index == m_sliderStep)
            continue;
        const std::size_t position = m_head.size();
        if (earlier != nullptr &&
            (!m_tail.empty() || position >= earlier->m_head.size() || earlier->m_head[position].step != step))
            earlier = nullptr;
        BoundStep bound =
            earlier != nullptr ? earlier->m_head[position] : BoundStep{index, step, step.type->bind(step, m_output)};
        bound.index = index;
        reshape(m_output, bound.stage);
        const bool precedesSliders = index < m_sliderStep || (m_tail.empty() && bound.stage.picksScores);
        if (precedesSliders)
            reshape(m_base, bound.stage);
        else
            bound.columns.clear();
        (precedesSliders ? m_head : m_tail).push_back(std::move(bound));
    }
}

void Pipeline::computeHead(const Task& task, Use use)
{
    std::size_t first = m_head.size();
    while (first > 0 && m_head[first - 1].columns.empty())
        --first;
    // The last step's scores are the base, so they cost nothing to keep.
    qint64 kept = 0;
    std::vector<char> keeps(m_head.size(), char(use == Use::Live));
    for (auto position = std::ssize(m_head) - 2; position >= 0 && use == Use::Live; --position) {
        kept +=
            m_input.sparse ? m_input.cellCount() : qint64(m_head[position].stage.rows->count()) * m_input.classCount();
        keeps[position] = char(kept <= keptCellBudget);
    }
    double bytes = 0;
    for (std::size_t position = first; position < m_head.size(); ++position)
        bytes += keeps[position] * bytesOn(m_input, *m_head[position].stage.rows);
    requireMemory(bytes, "The recipe");
    for (std::size_t position = first; position < m_head.size(); ++position)
        m_head[position].columns.resize(keeps[position] != 0 ? m_input.classCount() : 0);

    parallelFor(m_input.classCount(), [&](qint64 index) {
        task.report("Applying the recipe", double(index) / m_input.classCount());
        ColumnPtr column = first == 0 ? m_input.columns[index].data : m_head[first - 1].columns[index];
        for (std::size_t position = first; position < m_head.size(); ++position) {
            column = m_head[position].stage.apply(column, int(index));
            if (keeps[position] != 0)
                m_head[position].columns[index] = column;
        }
        m_base.columns[index].data = column;
        if (use == Use::Once)
            m_input.columns[index].data = m_output.columns[index].data = nullptr;
    });
    for (std::size_t position = 0; position < first; ++position) {
        if (keeps[position] == 0)
            m_head[position].columns.clear();
    }
}

void Pipeline::applyToWholeTable(const Task& task)
{
    m_base = m_output = m_input;
    for (int index = 0; index < m_wholeRecipe->steps.size(); ++index) {
        task.check();
        const Step& step = m_wholeRecipe->steps.at(index);
        if (index == m_wholeRecipe->sliderStep()) {
            m_base = m_output;
            const std::vector<double> factors = step.byClass("factors", m_base.classes, 1);
            const std::vector<double> slopes = step.byClass("slopes", m_base.classes, 1);
            for (int column = 0; column < m_base.classCount(); ++column)
                m_base.columns[column].calibration = Calibration(m_base.scale, factors[column], slopes[column]);
        }
        if (step.enabled && !step.type->joinsRuns)
            m_output = m_input.task->apply(step, m_output);
    }
}

bool Pipeline::factorsKeepOrder() const
{
    return !m_wholeRecipe && std::ranges::all_of(m_tail, [](const BoundStep& bound) { return bound.stage.keepsOrder; });
}

void Pipeline::setFactor(int classIndex, double factor)
{
    if (m_wholeRecipe) {
        QJsonObject factors = m_wholeRecipe->factors();
        factors[m_input.classes[classIndex]] = factor;
        m_wholeRecipe = m_input.task->withStep(*m_wholeRecipe, oddsStep, {{"factors", factors}});
        m_input.task->requireSteps(*m_wholeRecipe);
        applyToWholeTable({});
        return;
    }
    Calibration& calibration = m_base.columns[classIndex].calibration;
    calibration = calibration.withFactor(factor);
    m_output.columns[classIndex] = columnWith(classIndex, factor);
}

ScoreColumn Pipeline::columnWith(int classIndex, double factor) const
{
    const ScoreColumn& base = m_base.columns[classIndex];
    ScoreColumn column{base.data, base.calibration.withFactor(factor)};
    for (const BoundStep& bound : m_tail)
        column = {bound.stage.apply(column.calibrated(), classIndex), Calibration(bound.stage.scale)};
    return column;
}

std::pair<RowsPtr, ScoreColumn> Pipeline::columnAfter(int stepCount, int classIndex) const
{
    RowsPtr rows = m_input.rows;
    ScoreColumn column = m_input.columns[classIndex];
    for (const BoundStep& bound : m_head) {
        if (bound.index < stepCount) {
            rows = bound.stage.rows;
            column = {bound.columns.empty() ? bound.stage.apply(column.data, classIndex) : bound.columns[classIndex],
                      Calibration(bound.stage.scale)};
        }
    }
    if (m_sliderStep < stepCount)
        column.calibration = m_base.columns[classIndex].calibration;
    for (const BoundStep& bound : m_tail) {
        if (bound.index < stepCount) {
            rows = bound.stage.rows;
            column = {bound.stage.apply(column.calibrated(), classIndex), Calibration(bound.stage.scale)};
        }
    }
    return {rows, column};
}

} // namespace calltune

#pragma once

#include "core/base/task.h"
#include "core/recipe/recipe.h"

namespace calltune {

/// A recipe applied to the runs of one set. What comes before the sliders' step is computed once; that step stays a
/// calibration on each column; what follows it is redone for one column when its factor changes. The steps of a row
/// task may mix the columns of a row, so there every change applies all of them anew. Cheap to copy.
class Pipeline
{
public:
    /// A pipeline for one use lets go of each column once the next step has read it. If nothing else holds the runs,
    /// it thus needs no second table. Of its scores only the output's remain, and its factors cannot be changed.
    enum class Use { Live, Once };

    /// Takes from `earlier` whatever the two have in common. Throws Error for a step that cannot work on these runs.
    Pipeline(std::vector<ScoreTable> runs, const Recipe& recipe, const Task& task = {},
             const Pipeline* earlier = nullptr, Use use = Use::Live);

    const std::vector<ScoreTable>& runs() const { return m_runs; }
    /// The one run, or the blend.
    const ScoreTable& input() const { return m_input; }
    /// The scores that the sliders act on, with the sliders' calibrations.
    const ScoreTable& base() const { return m_base; }
    const ScoreTable& output() const { return m_output; }

    /// Whether the output is the base: no step follows the sliders, or only steps that may as well precede them.
    bool endsWithSliders() const { return m_tail.empty() && !m_wholeRecipe; }
    /// Whether a factor leaves the order within its class as it is.
    bool factorsKeepOrder() const;

    void setFactor(int classIndex, double factor);
    /// The output's column as it would be with this factor.
    ScoreColumn columnWith(int classIndex, double factor) const;

    /// One class as it is after the recipe's first `stepCount` steps.
    std::pair<RowsPtr, ScoreColumn> columnAfter(int stepCount, int classIndex) const;

private:
    struct BoundStep {
        int index; ///< In the recipe.
        Step step;
        Stage stage;
        /// What came out, kept while memory allows so that editing a later step starts from here.
        std::vector<ColumnPtr> columns;
    };

    void blendRuns(const Recipe& recipe, const Task& task, const Pipeline* earlier, Use use);
    void bindSteps(const Recipe& recipe, const Pipeline* earlier);
    void computeHead(const Task& task, Use use);
    void applyToWholeTable(const Task& task);

    std::vector<ScoreTable> m_runs;
    std::optional<Step> m_blend;
    std::optional<Recipe> m_wholeRecipe; ///< Only for a row task.
    int m_sliderStep;                    ///< Where it is in the recipe, or would be.
    std::vector<BoundStep> m_head;
    std::vector<BoundStep> m_tail;
    ScoreTable m_input;
    ScoreTable m_base;
    ScoreTable m_output;
};

} // namespace calltune

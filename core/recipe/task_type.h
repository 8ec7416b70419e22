#pragma once

#include "core/base/lists.h"
#include "core/base/task.h"
#include "core/recipe/ready_recipes.h"

namespace calltune {

struct ExportFormat;
struct ExportJob;
struct FitMethod;
struct Metric;
struct RowTask;

/// A step as one task applies it.
struct TaskStep {
    const StepType* type;
    /// For a step that needs whole rows or text. Null: the type's `bind`, on each column.
    ScoreTable (*apply)(const Step& step, const ScoreTable& table) = nullptr;
    /// Null: the type's.
    const char* description = nullptr;
};

/// A kind of experiment. Menus, options, checks and panels are made from these descriptions.
struct TaskType {
    const char* name;
    const char* title;
    const char* description;
    const char* unit;   ///< What folds and resamples keep whole.
    const char* column; ///< What a column of scores stands for.
    const char* columns;

    std::vector<const Metric*> metrics;
    /// In the order in which a recipe usually has them. The first joins the runs, by `join`.
    std::vector<TaskStep> steps;
    ScoreTable (*join)(const std::vector<ScoreTable>& runs, const Step& step, const Task& task);
    const QList<ReadyRecipe>& (*readyRecipes)();
    /// The first is what Auto-tune does.
    std::vector<const FitMethod*> fits;
    std::vector<const ExportFormat*> exports;
    qint64 (*writeLikeSample)(const ExportJob& job);
    /// How a task whose rows are ids reads and shows them. Null for the one whose rows are windows of sound.
    const RowTask* rows = nullptr;

    bool isSound() const { return rows == nullptr; }
    std::vector<const StepType*> stepTypes() const;

    /// Throws Error if the recipe has a step of another task switched on.
    void requireSteps(const Recipe& recipe) const;
    /// One of its steps but the first, on a table with no calibrations.
    ScoreTable apply(const Step& step, const ScoreTable& table) const;
    /// The recipe with these fields in its last step of that kind that is on. If it has none, one is added in its
    /// usual place. A null value unsets a field.
    Recipe withStep(Recipe recipe, const StepType& type, const QJsonObject& fields = {}) const;
    /// `addSteps`, in this task's order.
    int addSteps(Recipe& recipe, const QList<Step>& added) const;
    const char* descriptionOf(const StepType& type) const;
    /// Where a new step of that kind belongs.
    int placeOf(const StepType& type, const Recipe& recipe) const;

    /// A text of the program's own about species and recordings, in this task's words.
    QString worded(QString text) const;
    /// "The regression task has no metric "lwlrap". It has mcrmse, mae."
    QString lacks(const QString& what, const QString& wanted, const QStringList& own) const;
};

/// Every task. The first is the default, and a proposal tries the others in this order.
std::span<const TaskType* const> taskTypes();

/// One list of all tasks together, with each name once.
template <typename Member>
auto ofAnyTask(Member list)
{
    std::remove_cvref_t<std::invoke_result_t<Member, const TaskType&>> all;
    for (const TaskType* type : taskTypes()) {
        for (const auto* each : std::invoke(list, *type)) {
            if (std::ranges::none_of(all, [&](const auto* other) { return qstrcmp(other->name, each->name) == 0; }))
                all.push_back(each);
        }
    }
    return all;
}

} // namespace calltune

#pragma once

#include "core/table/score_table.h"

#include <QJsonObject>

#include <functional>

namespace calltune {

struct StepType;

/// One step of a recipe, as its file has it.
struct Step {
    const StepType* type = nullptr;
    QJsonObject fields; ///< Only those that are set.
    bool enabled = true;

    bool is(const char* name) const;
    /// A field's value, or its default. Undefined if it has neither.
    QJsonValue operator[](const char* field) const;
    double number(const char* field) const { return (*this)[field].toDouble(); }
    std::vector<double> numbers(const char* field) const;
    /// A table of numbers by class, in the order of `classes`.
    std::vector<double> byClass(const char* field, const QStringList& classes, double unlisted) const;

    bool operator==(const Step&) const = default;
};

/// One setting of a step. Checks and editors are made from this description.
struct Field {
    enum class Kind {
        Number,
        Count,
        Choice,
        Numbers,
        ByClass,       ///< {class: number}
        NumbersByClass ///< Numbers, or {class: numbers}
    };

    const char* name;
    const char* title;
    Kind kind;
    QJsonValue fallback = QJsonValue::Undefined;
    double lowest = 0;
    double highest = 0;
    QStringList choices;
    bool required = false;
    /// If not empty, the field matters only for these values of the step's "method".
    QStringList methods;
};

/// The lowest and highest values of a field that must be positive and finite.
constexpr double leastPositive = std::numeric_limits<double>::min();
constexpr double mostFinite = std::numeric_limits<double>::max();

/// A step that is bound to the rows and the scale of a table. It works on one column at a time, from any thread.
struct Stage {
    RowsPtr rows;
    Scale scale = Scale::Probability;
    std::function<ColumnPtr(const ColumnPtr& column, int classIndex)> apply;
    /// A factor before it cannot change the order of the column that comes out.
    bool keepsOrder = false;
    /// It only picks scores, so a factor may as well come after it.
    bool picksScores = false;

    /// The stage that changes nothing.
    static Stage identity(const ScoreTable& table);
};

struct StepType {
    const char* name;
    const char* title;
    const char* description;
    std::vector<Field> fields;
    /// Reads only the table's rows, classes, scale and sparseness. Throws Error if the step cannot work on them.
    /// Null for a step that joins runs, or that a TaskStep applies to whole tables.
    Stage (*bind)(const Step& step, const ScoreTable& table);
    /// It decides what a row is, and so belongs even to the raw scores that a recipe is compared with.
    bool shapesRows = false;
    /// It makes one table of all runs, and so comes first.
    bool joinsRuns = false;
};

/// Throws the Error of a step that would have to invent the scores under a detection list's floor.
void requireDense(const ScoreTable& table, const QString& what);

/// Throws Error if the table's windows have numbers but no times.
void requireTimes(const ScoreTable& table, const QString& what);

} // namespace calltune

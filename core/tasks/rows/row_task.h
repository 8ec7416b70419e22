#pragma once

#include "core/recipe/task_type.h"
#include "core/tasks/rows/id_table.h"
#include "core/tasks/rows/knob.h"
#include "core/tasks/rows/row_views.h"
#include "core/workspace/analysis.h"
#include "core/workspace/workspace.h"

namespace calltune {

namespace demo {
class Random;
}

/// The classes of the scores, for a reader of truth.
struct ScoredClasses {
    QStringList names;
    /// By any of a class's names; -1 if the scores have none of that name.
    std::function<int(const QString& name)> indexOf;
};

/// Lines of a synthetic table, under its header. None has its id.
struct DemoRow {
    QStringList details;
    QStringList truth;
    QList<QStringList> runs;
};

struct RowDemo {
    const char* description;
    DemoRow header; ///< With one run, whose columns all have.
    int rowCount;
    DemoRow (*draw)(demo::Random& random);
};

/// All that a task whose rows are ids has to say of its own. The loader, the proposal, the export and the window's
/// panels are the same for all such tasks.
struct RowTask {
    // Reading. Until a table is read, only its first rows are known.

    /// Gives the columns of scores the role ClassScore, and a class name. Those that are not `numeric` hold text.
    void (*markScores)(IdTable& table);
    /// Whether a marked table holds a model's output, where its file's name does not tell.
    bool (*holdsScores)(const IdTable& table);
    /// Whether these marked tables of scores, beside those unmarked others, are of this task and no other.
    bool (*suits)(std::span<const IdTable> scores, std::span<const IdTable> others);
    /// Gives a run its scale, and returns any note on what was assumed. Throws Error for scores that it cannot take.
    QString (*settle)(ScoreTable& table, const ReadOptions& options) = [](ScoreTable& table, const ReadOptions&) {
        table.scale = Scale::Plain;
        return QString();
    };
    /// One for each row of a table that was read as text. Gives the columns that it uses the role ClassTruth. Throws
    /// UnknownLayout if the table holds no truth, and Error for a bad value.
    std::vector<RecordingLabels> (*readTruth)(IdTable& table, const ScoredClasses& classes);

    // Showing.

    std::vector<Knob> (*knobs)(const RowScene& scene);
    /// A row of any table of the task, in a few words.
    QString (*predictionText)(const ScoreTable& table, int row);
    QString (*truthText)(const ScoreTable& table, const Truth& truth, int scoredRow);
    RowCard (*card)(const RowScene& scene, int row);
    /// Only of a scene with labels.
    std::vector<RowPlot> (*plots)(const RowScene& scene);

    RowDemo demo;
};

} // namespace calltune

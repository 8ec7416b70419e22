#pragma once

#include "core/table/calibration.h"
#include "core/table/column.h"

namespace calltune {

struct TaskType;
extern const TaskType multiLabelTask;

/// Shared scores, and the calibration to read them through.
struct ScoreColumn {
    ColumnPtr data;
    Calibration calibration;

    double scoreAt(int row) const { return data->at(row, lowestScore(calibration.scale())); }
    double probabilityAt(int row) const { return calibration.probability(scoreAt(row)); }

    /// The scores with the calibration worked in.
    ColumnPtr calibrated() const;
};

/// Rows by classes. A copy is cheap and shares the scores, so it is how a table goes to another thread.
struct ScoreTable {
    RowsPtr rows;
    QStringList classes;
    std::vector<ScoreColumn> columns; ///< One a class.
    QString origin;                   ///< The file or folder that it came from, for messages.
    Scale scale = Scale::Probability;
    bool sparse = false;
    /// In a detection list, the lowest stored score. Whatever is missing lies under it.
    double floor = 0;
    /// What the scores mean, and so which steps and metrics suit them.
    const TaskType* task = &multiLabelTask;

    int classCount() const { return int(columns.size()); }
    qint64 cellCount() const;
};

/// The most classes that a table may have.
constexpr int maxClasses = 30'000;

/// Whether a name stands for the empty set, as `nocall` does.
bool isNoCall(const QString& name);

} // namespace calltune

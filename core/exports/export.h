#pragma once

#include "core/recipe/recipe.h"
#include "core/workspace/workspace.h"

namespace calltune {

struct ExportJob;

struct ExportFormat {
    const char* name;
    const char* title;
    const char* description;
    const char* extension;
    /// Returns how many rows it wrote.
    qint64 (*write)(const ExportJob& job);
    bool listsDetections = false;
};

/// The first is the default: the layout that the table came in.
std::span<const ExportFormat* const> exportFormats();
/// Null if there is none of that name.
const ExportFormat* exportFormatNamed(const QString& name);

struct ExportRequest {
    QString path;
    Set set = Set::Tuning;
    std::optional<int> run; ///< Unset: all runs of the set, blended.
    const ExportFormat* format = exportFormats().front();
    /// A sample submission that gives the rows, the columns and their order, in place of `format`.
    QString likePath;
    /// Unset: probabilities, unless they would merge distinct scores.
    std::optional<Scale> scale;
    /// Never replaced, like the workspace's own files.
    QStringList otherInputs;
    /// For the formats that list detections: only those that a label or a verdict says are right,
    bool onlyConfirmed = false;
    /// and also those of the classes that `classesLeftOut` would name.
    bool withoutThreshold = false;
};

/// The classes that a list of detections leaves out, since the recipe's thresholds come from verdicts and they have
/// none.
QStringList classesLeftOut(const Workspace& workspace, const Recipe& recipe, const ExportRequest& request);

/// Applies the recipe and writes the result, whole or not at all. Returns how many rows it wrote. Throws Error.
qint64 exportScores(const Workspace& workspace, const Recipe& recipe, const ExportRequest& request,
                    const Task& task = {});

/// Likewise, and uses up the workspace's scores where the format does not need them, to save a table's memory.
qint64 exportScores(Workspace&& workspace, const Recipe& recipe, const ExportRequest& request, const Task& task = {});

/// The classes that have scores but no threshold, where the recipe's thresholds come from verdicts.
QStringList classesWithoutThreshold(const Recipe& recipe, const ScoreTable& table);
ScoreTable withoutClasses(const ScoreTable& table, const QStringList& classes);

} // namespace calltune

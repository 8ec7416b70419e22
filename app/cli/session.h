#pragma once

#include "app/options/input_options.h"
#include "core/project/project.h"
#include "core/workspace/analysis.h"

namespace calltune::cli {

/// What the project or the input options name, loaded. Its notes have gone to standard error.
struct Session {
    /// Throws UsageError if one of the `needed` options is missing, and Error for bad input.
    Session(const Arguments& arguments, const QStringList& needed = {});

    /// The recipe on the tuning set. Throws Error if no row of it has labels.
    Analysis labelledAnalysis() const;
    /// Likewise for measuring once, which takes the scores out of the workspace and so needs less memory.
    Analysis takeLabelledAnalysis();
    /// A set's scores after the recipe.
    ScoreTable calibrated(Set set) const;
    /// Likewise, taking them out of the workspace.
    ScoreTable takeCalibrated(Set set);
    /// The table's index of a class, by any of its names. Throws Error if it has none.
    int classNamed(const QString& name, const ScoreTable& table) const;

    Task task;
    Recipe recipe;
    Workspace workspace;
    /// The project's, or the default. Its recipe is `recipe`, unless --recipe names another.
    Work work;
    /// The one run that the project shows, if it does not show the blend.
    std::optional<int> run;
    /// The files of the recipe and the project, which no output may replace.
    QStringList otherInputs;
};

Option projectOption();

/// The option that keeps the classes with no threshold, and the note for when it is not given.
Option withoutThresholdOption();
void tellLeftOut(const QStringList& classes);

/// The option that names metrics, with all that there are as its choices.
Option metricOption(Option::Kind kind, const QString& help);

} // namespace calltune::cli

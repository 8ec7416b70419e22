#pragma once

#include "core/project/project.h"

namespace calltune {

/// What to open without asking: the window's arguments, or the demo.
struct Opening {
    Inputs inputs;
    /// Taken for what they look like, as if dropped.
    QStringList paths;
    ReadOptions options;
    QString recipePath;
    bool demo = false;
};

/// A project that has no file yet.
struct NewProject {
    Workspace workspace;
    Work work;
    View view;
    QStringList notes;
};

/// With the prevalences among its files, and on the tab that its inputs are for.
NewProject newProjectOf(Workspace workspace);
/// Throws Error.
NewProject loadOpening(Opening opening, const Task& task);

} // namespace calltune

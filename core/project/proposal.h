#pragma once

#include "core/workspace/workspace.h"

namespace calltune {

/// Adds dropped files and folders to `inputs`, each taken for what it looks like, and loads the whole. Of the new
/// inputs, one that cannot be read ends up skipped, with the reason in its note. Tables that hold the same rows become
/// runs of their own, tables of one form on different recordings become one, and a run that has no labels beside one
/// that has becomes a target. `options` apply to the new inputs. Where `inputs` name no task, a row task is proposed if
/// the files look like one. Throws only for a fault in the earlier inputs, or an UnpairedIdsError.
Workspace importPaths(Inputs inputs, const QStringList& paths, const ReadOptions& options = {}, const Task& task = {});

} // namespace calltune

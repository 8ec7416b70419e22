#pragma once

#include "core/workspace/workspace.h"

namespace calltune {

/// The row task that these files look like, with those of the earlier inputs. Null where they may as well be about
/// sound.
const TaskType* proposeTask(const Inputs& earlier, const QStringList& files, const ReadOptions& options,
                            const Task& task = {});

/// `importPaths` for a row task. Each table of predictions is a run, but for the files of one model's folds.
Workspace importRowFiles(Inputs inputs, const QStringList& files, const ReadOptions& options, const Task& task = {});

} // namespace calltune

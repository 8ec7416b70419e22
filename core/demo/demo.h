#pragma once

#include "core/base/task.h"

#include <QStringList>

#include <cstdint>

namespace calltune {

/// The paths of a synthetic survey: a tuning set with labels, and a target set without.
struct DemoFiles {
    QString audio; ///< A folder.
    QString labels;
    QString targetAudio; ///< A folder.
    QString recipe;
    QString trueFactors;
    QStringList runs; ///< One score table a model.
    QStringList targetRuns;
};

/// Where the demo's files are or would be. Touches no file.
DemoFiles demoFilesIn(const QString& folder);

/// Whether `writeDemo` ran to its end in this folder, and all its files are still there.
bool hasDemo(const QString& folder);

/// Writes the demo on all cores, making the folder if need be. A seed gives the same bytes on every platform.
/// An earlier demo is replaced, whole or not. Throws Error if a write fails, or would replace anything else.
DemoFiles writeDemo(const QString& folder, std::uint64_t seed = 1, const Task& task = {});

} // namespace calltune

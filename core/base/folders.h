#pragma once

#include "core/base/task.h"

#include <QStringList>

namespace calltune {

/// The file at `path`, or the wanted files anywhere under the folder there, by name. Hidden ones are left out.
/// Throws Error if there is nothing at `path`.
QStringList filesAt(const QString& path, const std::function<bool(const QString& file)>& isWanted,
                    const Task& task = {});

/// With no "." or ".." in it. Links stay as they are.
QString cleanAbsolutePath(const QString& path);

} // namespace calltune

#pragma once

#include "core/base/task.h"

#include <QStringList>

namespace calltune::cli {

/// A result, to standard output. Throws Error if it cannot be written.
void print(const QString& text);

/// A message, to standard error.
void tell(const QString& message);

/// A task that reports to standard error, once a second, for work that takes longer than that.
Task progressTask();

/// Rows of cells in aligned columns, the first to the left and the others to the right.
QString tableText(const QList<QStringList>& rows);

/// Six decimals, or a dash for NaN.
QString figure(double value);

} // namespace calltune::cli

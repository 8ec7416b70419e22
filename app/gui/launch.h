#pragma once

#include <QStringList>

namespace calltune {

/// Runs the window with these arguments, of which the first is the program's name. Returns the exit status.
/// A QApplication exists.
int launch(const QStringList& words);

} // namespace calltune

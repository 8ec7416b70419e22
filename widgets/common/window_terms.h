#pragma once

#include <QString>

namespace calltune {

/// A message from the core, with the controls of the window in place of the options and methods that it names.
QString inWindowTerms(QString message);

} // namespace calltune

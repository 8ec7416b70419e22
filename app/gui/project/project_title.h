#pragma once

#include "app/gui/document/document.h"

namespace calltune {

/// The name of the project's file or, until it has one, of what it holds.
QString titleOf(const Document& document);

} // namespace calltune

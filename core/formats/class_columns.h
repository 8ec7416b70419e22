#pragma once

#include "core/formats/roles.h"

#include <string>

namespace calltune {

/// What the name of a column says of a class.
struct ClassColumn {
    Role role = Role::Other; ///< Or ClassScore, or ClassTruth.
    std::string className;
};

/// Splits a name such as true__wren or wren_pred. Any other name is left whole, with no role.
ClassColumn splitMarkedName(const std::string& name);

/// One entry a name, if some of the names pair as truth and scores; either of a pair may be the bare class.
/// Otherwise none.
std::vector<ClassColumn> pairClassColumns(const std::vector<std::string>& names);

} // namespace calltune

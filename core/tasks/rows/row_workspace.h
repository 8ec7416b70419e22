#pragma once

#include "core/workspace/workspace.h"

namespace calltune {

/// An InputError about a table that was given as labels and holds no truth.
class NoTruthError : public InputError
{
public:
    using InputError::InputError;
};

/// An InputError about a truth and predictions that share some of their ids, and not all.
class UnpairedIdsError : public InputError
{
public:
    UnpairedIdsError(int index, const Error& cause, Inputs tried) : InputError(index, cause), inputs(std::move(tried))
    {
    }

    Inputs inputs; ///< Those that `input` counts in.
};

/// `loadWorkspace` for a row task. Rows join by the exact text of their ids. The runs of a set have the same ids, and
/// so have the labels and the tuning set unless the labels are said to be partial.
Workspace loadRowWorkspace(const Inputs& inputs, const Task& task = {});

} // namespace calltune

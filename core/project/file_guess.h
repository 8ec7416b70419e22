#pragma once

#include "core/workspace/inputs.h"

namespace calltune {

/// What a file looks like from its name and its first lines.
struct FileGuess {
    /// Where its scores come from.
    enum class Origin { Model, Sample, Export };

    Input::Kind kind = Input::Kind::Skipped;
    bool alsoLabels = false;
    /// Files with the same kind and the same `form` can be read as one input.
    QString form;
    bool isDense = false;
    bool isNamedByFile = false;
    /// An empty label track says nothing of whether a person or a model left it empty.
    bool isEmptyTrack = false;
    QString note; ///< Why it is skipped.
    Origin origin = Origin::Model;
};

/// Never throws: a file that cannot be read is guessed to be skipped.
FileGuess guessFile(const QString& path, const ReadOptions& options);

/// Whether the input is one skipped table that was taken for target prevalences.
bool holdsPrevalences(const Input& input);
/// What one of the skipped `inputs` serves as all the same, in two words at most. Empty if it is of no use.
QString sideUseOf(const Input& input, const Inputs& inputs);

} // namespace calltune

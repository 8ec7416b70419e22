#pragma once

#include "core/base/task.h"
#include "core/formats/run.h"
#include "core/table/annotations.h"
#include "core/table/class_catalogue.h"
#include "core/table/row_details.h"
#include "core/workspace/inputs.h"

#include <array>

namespace calltune {

enum class Set { Tuning, Target };

/// Where a recording is, as far as is known.
struct RecordingFiles {
    QString audio;       ///< A file on this machine, or empty.
    QString givenPath;   ///< What a source called it, if that tells it from all others; or empty.
    QStringList folders; ///< Those that it lies in, the innermost first. A table's site column is one.
};

/// What came of one input, for the summary.
struct InputReport {
    QString layout;
    QString contents;
    QStringList files;
    int run = -1; ///< In its set.
};

/// All that the inputs hold, paired. Immutable once loaded, and shared between threads. A copy shares the tables.
struct Workspace {
    Inputs inputs;
    std::array<std::vector<Run>, 2> sets;
    Labels labels;      ///< Those of the files, with the annotations worked in.
    Labels givenLabels; ///< Those of the files alone.
    Annotations annotations;
    ClassCatalogue classes;
    QStringList recordings; ///< Of every source.
    QHash<QString, RecordingFiles> files;
    /// Of a row task: the columns that are neither scores nor truth.
    RowDetails details;

    qint64 readAtMs = 0;              ///< When reading began, since 1970.
    std::vector<InputReport> reports; ///< One an input.
    /// What paired, as sentences.
    QStringList pairing;
    /// What was assumed, and what did not pair.
    QStringList notes;
    /// Labelled classes that have no scores.
    QStringList unpairedClasses;

    const TaskType& task() const { return inputs.taskType(); }
    const std::vector<Run>& runs(Set set) const { return sets[int(set)]; }
    /// The set that an export is of unless the user says otherwise: the target, if there is one.
    Set exportSet() const { return runs(Set::Target).empty() ? Set::Tuning : Set::Target; }
    /// The tables of all runs of a set, or of the one with that index.
    std::vector<ScoreTable> tables(Set set, std::optional<int> run = {}) const;
    /// Every file that was read, or that holds audio.
    QStringList inputFiles() const;
    /// A copy with these edits and verdicts in place of its own.
    Workspace annotated(const Annotations& others) const;
    /// Likewise for these recordings alone, at a cost that hardly depends on the rest. An empty list removes its own.
    Workspace reannotated(const Annotations& lists) const;
};

/// An Error that one of the inputs caused.
class InputError : public Error
{
public:
    InputError(int index, const Error& cause) : Error(cause), input(index) {}

    int input;
};

} // namespace calltune

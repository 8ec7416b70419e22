#pragma once

#include "core/fit/comparison.h"
#include "core/project/project.h"

namespace calltune {

/// A recipe on one run, or on the blend of all.
struct Variant {
    Set set = Set::Tuning;
    std::optional<int> run;
    Recipe recipe;

    /// Throws Error for a recipe that cannot work on these runs.
    Analysis analyse(const Workspace& workspace, const Task& task = {}) const;

    bool operator==(const Variant&) const = default;
};

/// Something that can be compared with the rest.
struct Contender {
    enum class Kind { Model, Blend, Current, Snapshot };
    static constexpr auto currentKey = "current";

    Kind kind = Kind::Model;
    /// Names it in the view and in the run book.
    QString key;
    QString name;
    /// Unset for a snapshot whose run is not open.
    std::optional<Variant> variant;
    RunNotes notes;
    /// What the user noted, or else the sum over the models that it needs.
    std::optional<double> minutes;
    QList<Snapshot::Export> exports;
};

/// Of the viewed set: each model, and their blend if they have one, with only the steps that decide what a row is; then
/// the recipe as it is now; then the snapshots.
std::vector<Contender> contendersOf(const Workspace& workspace, const Work& work, const View& view);

/// What a snapshot calls the run with this index. Empty for a blend.
QString snapshotRunName(const Workspace& workspace, std::optional<int> run);

/// How one variant does, alone and against a baseline.
struct Standing {
    /// One for each metric; none without labels.
    std::vector<double> values;
    std::optional<Comparison> comparison;
    double correlation = std::nan("");
    /// Why there is no comparison although there are labels, or no figure at all.
    QString problem;
};

/// The comparison goes by the first of `metrics`. With no baseline there are only the values.
Standing standingOf(Analysis analysis, const Analysis* baseline, const MetricList& metrics, const Task& task = {});

} // namespace calltune

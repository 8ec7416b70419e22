#pragma once

#include "core/fit/class_values.h"
#include "core/fit/fit_options.h"
#include "core/fit/fit_record.h"
#include "core/project/fingerprints.h"
#include "core/project/run_book.h"
#include "core/recipe/recipe.h"
#include "core/segments/segment_rule.h"
#include "core/spectrogram/display_settings.h"
#include "core/workspace/workspace.h"

#include <QSet>

namespace calltune {

/// What the user has made. Undo steps hold these.
struct Work {
    Recipe recipe;
    /// Classes whose factors neither a slider nor a fit may change.
    QSet<QString> locked;
    /// The share of rows that each class is expected in, for the classes where the user has one.
    ClassValues prevalences;
    /// The leaderboard's score for each class's probe.
    ClassValues probeScores;
    /// The odds of presence in training.
    double trainOdds = 1;
    /// The last fit that was taken. The recipe may have changed since.
    std::optional<FitRecord> fit;
    RunBook runs;
    SegmentRule segments;

    bool operator==(const Work&) const = default;
};

/// What the window shows. Changing it is neither an undo step nor unsaved work.
struct View {
    Set set = Set::Tuning;
    std::optional<int> run; ///< Unset: all runs, blended.
    QString recording;
    std::optional<Span> span; ///< The part of it in view. Unset: all.
    QString species;          ///< The chosen class.
    QString metric;           ///< Empty: the headline metric.
    QStringList pinned;
    int laneCount = 5;
    bool heatMap = false;
    bool asThresholds = false;
    NameStyle names = NameStyle::Common;
    DisplaySettings display;
    /// The lanes show the scores before and after this step of the recipe, in place of raw and final.
    std::optional<int> inspectedStep;
    FitOptions fitting;
    /// The keys of the contender that the others are compared with (empty: the raw scores in view), and of the
    /// one that is drawn in the lanes as well (empty: none).
    QString baseline;
    QString overlay;
    bool showsSegments = false;
    /// Narrows the list of recordings and the Season tab.
    RecordingFilter filter;
    QString tab; ///< The title of the open tab. Empty: whichever is open.

    bool operator==(const View&) const = default;
};

/// All state of a window. Everything else is derived from this and from the files that it names.
struct Project {
    Inputs inputs;
    Work work;
    View view;
    /// Apart from the work, so that an undo step need not hold them all.
    Annotations annotations;
    /// Of the inputs, as they were read.
    Fingerprints fingerprints;

    /// Paths are written relative to `folder`, so that a project moves with its data.
    QJsonObject toJson(const QString& folder) const;
    static Project fromJson(const QJsonObject& json, const QString& folder);

    bool operator==(const Project&) const = default;
};

/// Loads a project's inputs with its annotations, and brings its fingerprints up to date. `notes` gets what has changed
/// since they were taken. Throws Error.
Workspace loadProject(Project& project, QStringList& notes, const Task& task = {});

constexpr auto projectExtension = ".calltune";

} // namespace calltune

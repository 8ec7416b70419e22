#pragma once

#include "core/fit/class_values.h"
#include "core/fit/difference.h"
#include "core/fit/precision_curve.h"
#include "core/fit/sites.h"
#include "core/metrics/metric.h"
#include "core/recipe/recipe.h"

#include <QSet>

namespace calltune {

struct FitJob;
struct FitResult;

/// A way to fit part of a recipe. Menus, dialogs and help are made from these descriptions.
struct FitMethod {
    /// What it needs, and which other fields of a request it reads.
    enum Trait {
        NeedsLabels = 1 << 0,
        NeedsPrevalences = 1 << 1,
        NeedsProbeScores = 1 << 2,
        NeedsSeveralRuns = 1 << 3,
        NeedsEveryScore = 1 << 4, ///< It refuses detection lists.
        NeedsWindows = 1 << 5,    ///< It refuses tables with one row a recording.
        UsesTrainOdds = 1 << 6,
        UsesPrecision = 1 << 7,
        SetsFactors = 1 << 8,     ///< It moves the sliders, and respects their locks.
        CrossValidates = 1 << 9,  ///< It reads the metric, the sites and the seed, and may change nothing.
        IsAChoice = 1 << 10,      ///< It is asked for as such, so it is taken whatever it gains or loses.
        NeedsFullLabels = 1 << 11 ///< With partial ones it would gain on paper and do harm.
    };

    const char* name;
    const char* title;
    const char* description;
    QFlags<Trait> traits;
    FitResult (*run)(const FitJob& job);

    bool is(Trait trait) const { return traits.testFlag(trait); }
    /// The set that it works on.
    Set setIn(const Workspace& workspace) const { return is(NeedsLabels) ? Set::Tuning : workspace.exportSet(); }
};

/// The methods of the multi-label task, in the order of menus. The first is `tune`.
std::span<const FitMethod* const> fitMethods();
/// Of the first task that has one of that name, or null. `fit` uses its namesake in the workspace's task.
const FitMethod* fitMethodNamed(const QString& name);

struct FitRequest {
    const FitMethod* method = fitMethods().front();
    const Metric* metric = nullptr; ///< Null: the one that suits the method and the data.
    std::optional<int> run;         ///< Unset: all runs, blended.
    /// Classes that keep their settings. To fit a selection, lock the rest.
    QSet<QString> locked;

    ClassValues prevalences; ///< A class that is not listed keeps its factor.
    ClassValues probeScores;
    double trainOdds = 1;
    /// For the methods without labels: puts a `normalize` step before the sliders, unless there is one.
    bool normalize = false;

    double precision = 0.9;
    bool byClass = false; ///< For `blend`: weights for each class.

    SiteRule sites;
    /// Fits for sites that the labels do not cover, and judges by the figure for new sites.
    bool forNewSites = false;
    quint64 seed = 1;
};

struct FitResult {
    Recipe recipe; ///< The one that came in, unless `changed`.
    bool changed = false;
    /// What was done and why, in a sentence or two.
    QString summary;
    /// What else the user should know, a sentence each.
    QStringList notes;

    /// The metric of the three figures. They describe the fit even where it was turned down.
    const Metric* metric = nullptr;
    std::optional<Difference> fitted;   ///< On the rows that it was fitted on.
    std::optional<Difference> heldOut;  ///< On recordings that it had not seen.
    std::optional<Difference> newSites; ///< On sites that it had not seen.
    QMap<QString, int> folds;           ///< Each labelled recording's fold, from 0.
    QMap<QString, QString> sites;       ///< Each labelled recording's site, where they are known.
    QStringList classesWithoutPositive;

    /// Of the methods without labels: the prevalences that were given or found.
    ClassValues prevalences;
    /// Of `precision`: one for each class with a verdict.
    QMap<QString, ClassThreshold> thresholds;
};

/// Why the method cannot work on this workspace, or an empty string. Cheap enough for enabling menu entries; `fit`
/// may still refuse once it has seen the labels on the rows.
QString fitProblem(const FitMethod& method, const Workspace& workspace);

/// Fits the recipe, whose classes are the workspace's keys. Methods with labels use the tuning set; the others use the
/// target set where there is one. The same request gives the same result. Throws Error with the reason for a refusal.
FitResult fit(const Workspace& workspace, const Recipe& recipe, const FitRequest& request, const Task& task = {});

} // namespace calltune

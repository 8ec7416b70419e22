#pragma once

#include "core/recipe/step.h"

namespace calltune {

/// An ordered list of steps, and the threshold at which a class counts as predicted. A small value: undo and snapshots
/// hold these, never tables.
struct Recipe {
    double threshold = 0.5;
    QList<Step> steps;
    /// The factors stand for thresholds that verdicts gave, so a class with no factor has no threshold.
    bool fromVerdicts = false;

    /// The last step of that kind that is on, or -1.
    int lastStep(const StepType& type) const;
    /// The step that the sliders edit: the last `odds` step that is on. -1 if there is none yet.
    int sliderStep() const;
    /// The sliders' factors by class. One that is not listed is 1.
    QJsonObject factors() const;
    double factor(const QString& className) const { return factors()[className].toDouble(1); }
    /// Adds the sliders' step at the end if there is none, and drops factors of 1.
    void setFactors(QJsonObject factors);
    void setFactor(const QString& className, double factor);

    /// What the recipe's gain is measured against: only its steps that decide what a row is.
    Recipe raw() const;
    /// The recipe for one of several runs: any blend is switched off.
    Recipe withoutBlend() const;

    /// Calls `rename` with each class that the recipe names, and uses what it returns. An empty name drops the entry.
    Recipe withClassesRenamed(const std::function<QString(const QString&)>& rename) const;

    QJsonObject toJson() const;
    /// Throws Error, naming any step, field or value that is not allowed.
    static Recipe fromJson(const QJsonObject& json);

    /// Both throw Error, naming the file.
    static Recipe load(const QString& path);
    void save(const QString& path, const QStringList& inputs = {}) const;

    bool operator==(const Recipe&) const = default;
};

/// Throws Error unless `value` is allowed in the field.
void checkField(const Field& field, const QJsonValue& value);

} // namespace calltune

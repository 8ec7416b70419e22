#pragma once

#include "core/tasks/rows/row_views.h"

namespace calltune {

/// One setting of a recipe, as a slider.
struct Knob {
    QString title;
    QString description;
    /// The class or target that it is about, if any.
    QString className;
    /// Fits leave it alone while its class is locked.
    bool isLockable = false;

    /// The slider's range. A typed value may lie outside it.
    double lowest = 0;
    double highest = 1;
    bool isLogarithmic = false;
    /// If not empty, the only values that the slider takes, evenly spaced. They ascend.
    std::vector<double> stops;
    /// The value that changes nothing.
    double neutral = 0;
    /// If not empty, what stands for the neutral value, and for any other.
    QString neutralText;
    QString otherText;

    std::function<double(const Recipe& recipe)> get;
    /// The neutral value leaves no trace in the recipe.
    std::function<Recipe(const Recipe& recipe, double value)> set;

    /// Positions run from 0 to 1. Values have no more digits than a slider can tell apart.
    double valueAt(double position) const;
    double positionOf(double value) const;
    QString textOf(double value) const;
};

/// A field of the recipe's last step of that kind that is on. Undefined if there is none, or it is not set.
QJsonValue settingOf(const Recipe& recipe, const StepType& type, const char* field);

/// The recipe with that field set or, with a null value, unset. A step that is left with no field is dropped.
Recipe withSetting(const TaskType& task, Recipe recipe, const StepType& type, const char* field,
                   const QJsonValue& value);

/// Completes a knob with the `get` and `set` of a number in a step, which goes by class if the knob names one.
Knob knobOfField(Knob knob, const TaskType& task, const StepType& type, const char* field);

/// One for each run of several: its weight in the step that joins them, in all classes or in that one.
std::vector<Knob> weightKnobs(const RowScene& scene, const QString& className = {});

struct KnobCurve {
    std::vector<double> settings; ///< Ascending. Those that the recipe refuses are left out.
    std::vector<double> values;
};

/// The metric over the knob's range. `scene` has labels, and is of this recipe.
KnobCurve curveOf(const Knob& knob, const RowScene& scene, const Recipe& recipe, const Metric& metric,
                  const Task& task = {});

} // namespace calltune

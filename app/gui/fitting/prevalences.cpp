#include "app/gui/fitting/prevalences.h"

#include "core/fit/recipe_edits.h"

namespace calltune {

double referencePrevalence(const Context& context, const QString& className)
{
    const double target = context.document.work().prevalences.value(className, std::nan(""));
    const SetResults* set = context.results.labelled();
    const bool isTargetViewed = context.document.view().set == context.document.workspace()->exportSet();
    if ((isTargetViewed && !std::isnan(target)) || !labelsGivePrevalences(context.results) ||
        set->indexOf(className) < 0)
        return target;
    const ClassTruth& truth = set->raw.analysis.truth().classes()[set->indexOf(className)];
    return Tally{double(truth.present.size()), double(truth.knownCount())}.value();
}

bool labelsGivePrevalences(const Results& results)
{
    if (results.labelled() == nullptr)
        return false;
    const Analysis& analysis = results.labelled()->raw.analysis;
    return !analysis.truth().isPartial() &&
           (!analysis.truth().isPerRecording() || analysis.table().rows->timing() == Rows::Timing::Whole);
}

ClassValues prevalencesOfLabels(const Results& results)
{
    const Analysis& analysis = results.labelled()->raw.analysis;
    ClassValues prevalences;
    for (int index = 0; index < analysis.table().classCount(); ++index) {
        if (const ClassTruth& truth = analysis.truth().classes()[index]; truth.counts && truth.knownCount() > 0)
            prevalences.insert(analysis.table().classes[index],
                               tidyNumber((double(truth.present.size()) + 0.5) / double(truth.knownCount() + 1)));
    }
    return prevalences;
}

} // namespace calltune

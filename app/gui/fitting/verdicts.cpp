#include "app/gui/fitting/verdicts.h"

namespace calltune {

bool hasOnlyVerdicts(const Context& context)
{
    const SetResults* set = context.results.labelled();
    if (set == nullptr || !set->raw.analysis.truth().isPartial())
        return false;
    if (set->raw.analysis.truth().hasOnlyVerdicts())
        return true;
    const QList<Input>& inputs = context.document.project().inputs.list;
    const auto isAlsoScores = [&](const Input& labels) {
        return labels.kind == Input::Kind::Labels && std::ranges::any_of(inputs, [&](const Input& scores) {
                   return scores.isScores() && scores.paths.contains(labels.paths.front());
               });
    };
    return set->raw.analysis.table().sparse || std::ranges::any_of(inputs, isAlsoScores);
}

} // namespace calltune

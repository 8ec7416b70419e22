#include "core/metrics/metric.h"

namespace calltune {
namespace {

template <Tally (*partOf)(const Confusion&)>
std::vector<Tally> tallyConfusions(const ClassSample& sample, std::span<const Calibration> calibrations,
                                   double threshold)
{
    std::vector<Tally> tallies;
    for (const Confusion& confusion : sample.confusions(calibrations, threshold))
        tallies.push_back(partOf(confusion));
    return tallies;
}

template <Tally (*partOf)(const Confusion&)>
constexpr Metric confusionMetric(const char* name, const char* title, const char* description,
                                 QFlags<Metric::Trait> traits = {})
{
    return {name, title, description, traits | Metric::UsesThreshold, tallyConfusions<partOf>, nullptr, partOf};
}

Tally microF1Part(const Confusion& c)
{
    return {2 * c.hits, 2 * c.hits + c.falseAlarms + c.misses};
}

Tally macroF1Part(const Confusion& c)
{
    return c.present() > 0 ? Tally{microF1Part(c).value(), 1} : Tally();
}

Tally precisionPart(const Confusion& c)
{
    const double hits = c.hits + c.unheardHits;
    return {hits, hits + c.falseAlarms + c.unheardFalseAlarms};
}

Tally recallPart(const Confusion& c)
{
    return {c.hits, c.present()};
}

Tally balancedAccuracyPart(const Confusion& c)
{
    return c.present() > 0 && c.absent() > 0 ? Tally{(c.hits / c.present() + c.rejections / c.absent()) / 2, 1}
                                             : Tally();
}

} // namespace

const Metric microF1Metric =
    confusionMetric<microF1Part>("micro-f1", "Micro F1", "F1 at the threshold, over all known cells together.");
const Metric macroF1Metric = confusionMetric<macroF1Part>(
    "macro-f1", "Macro F1", "The mean F1 at the threshold of the species that are present somewhere.",
    Metric::MeanOfClasses);
const Metric precisionMetric = confusionMetric<precisionPart>(
    "precision", "Precision",
    "The share of detections, among known cells, that are right. A sampled verdict counts for all that it stands for.");
const Metric recallMetric =
    confusionMetric<recallPart>("recall", "Recall", "The share of present cells that are detected.");
const Metric balancedAccuracyMetric = confusionMetric<balancedAccuracyPart>(
    "balanced-accuracy", "Balanced accuracy",
    "The mean, over species with a present and an absent cell, of the accuracies on the two kinds.",
    Metric::MeanOfClasses);

} // namespace calltune

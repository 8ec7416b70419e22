#include "core/metrics/metric.h"

namespace calltune {
namespace {

template <Tally (*partOf)(const ClassSample&)>
std::vector<Tally> tallyOrder(const ClassSample& sample, std::span<const Calibration> calibrations,
                              double /*threshold*/)
{
    return std::vector(calibrations.size(), partOf(sample));
}

Tally aucPart(const ClassSample& sample)
{
    if (sample.presentCount() == 0 || sample.absentCount() == 0)
        return {};
    double wrongPairs = 0;
    for (const ScoreLevel& level : sample.levels())
        wrongPairs += level.present * (level.absentAbove + level.absentEqual / 2);
    return {1 - wrongPairs / (sample.presentCount() * sample.absentCount()), 1};
}

/// With `padding` more present cells whose probability is 1.
Tally averagePrecision(const ClassSample& sample, double padding)
{
    if (sample.presentCount() + padding == 0)
        return {};
    double found = 0;
    double sum = 0;
    for (const ScoreLevel& level : sample.levels()) {
        const double present = level.present + (level.score == certainScore(sample.scale()) ? padding : 0);
        found += present;
        if (present > 0)
            sum += present * found / (found + level.absentAbove + level.absentEqual);
    }
    return {sum / found, 1};
}

Tally cmapPart(const ClassSample& sample)
{
    return averagePrecision(sample, 0);
}

Tally paddedCmapPart(const ClassSample& sample)
{
    return averagePrecision(sample, 5);
}

} // namespace

const Metric macroAucMetric{"macro-auc",
                            "Macro AUC",
                            "The mean ROC AUC of the species with a present and an absent cell.",
                            {Metric::OrderOnly, Metric::MeanOfClasses},
                            tallyOrder<aucPart>};
const Metric cmapMetric{"cmap",
                        "cmAP",
                        "The mean average precision of the species that are present somewhere.",
                        {Metric::OrderOnly, Metric::MeanOfClasses},
                        tallyOrder<cmapPart>};
const Metric paddedCmapMetric{
    "padded-cmap",
    "Padded cmAP",
    "The mean average precision of all species, after five rows of ones are added to truth and scores.",
    {Metric::OrderOnly, Metric::MeanOfClasses},
    tallyOrder<paddedCmapPart>};

} // namespace calltune

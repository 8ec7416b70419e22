#include "core/tasks/rows/row_fits.h"
#include "core/tasks/text/text_answers.h"

#include <QJsonArray>

namespace calltune::answers {
namespace {

/// The first axes are the runs' weights, in halves. `fitsStrip` adds one for the strip step.
template <bool fitsStrip>
FitResult fitVote(const FitJob& job)
{
    const std::size_t weightCount = job.runs.size() > 1 ? job.runs.size() : 0;
    std::vector axes(weightCount, SearchAxis{0, 6, 1, 2});
    if (fitsStrip)
        axes.push_back({0, 1, 1, 1});
    const QString what = !fitsStrip        ? "the vote's weights"
                         : weightCount > 0 ? "the vote's weights and the stripping"
                                           : "the stripping";
    return fitRowsOnLattice(job, what, axes, [&](const SearchPoint& point) {
        const Recipe recipe = fitsStrip ? withStrip(job.recipe, point.back() == 1) : job.recipe;
        QJsonArray weights;
        for (const int halves : std::span(point).first(weightCount))
            weights << halves / 2.0;
        const bool areEqual =
            std::ranges::all_of(std::span(point).first(weightCount), [&](int each) { return each == point[0]; });
        return weightCount == 0 ? recipe
                                : withSetting(textTask, recipe, voteStep, "weights", areEqual ? QJsonValue() : weights);
    });
}

} // namespace

const FitMethod tuneFit{
    "tune", "Auto-tune",
    "Finds the vote's weights and whether to strip punctuation, and keeps them only if they gain on "
    "rows that the fit has not seen.",
    onHeldOutRows, fitVote<true>};
const FitMethod voteFit{"vote", "Vote weights", "Finds each run's weight in the vote.", onHeldOutRuns, fitVote<false>};

} // namespace calltune::answers

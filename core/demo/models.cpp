#include "core/demo/models.h"

#include <algorithm>
#include <numeric>

namespace calltune::demo {
namespace {

/// One species in the frames of all scenes.
struct FrameTruth {
    std::vector<bool> isPresent;
    std::vector<double> clarity; ///< About 1 within a call, a little beside it or under a similar one, else 0.

    double presentCount() const { return double(std::count(isPresent.begin(), isPresent.end(), true)); }
};

FrameTruth frameTruthOf(std::span<const Scene> scenes, int species)
{
    constexpr double frameSeconds = frameMilliseconds / 1000.0;
    const int lookalike = (species + 3) % int(allSpecies().size());
    FrameTruth truth;
    for (const Scene& scene : scenes) {
        for (int index = 0; index < framesPerScene; ++index) {
            const Span frame{index * frameSeconds, (index + 1) * frameSeconds};
            const Span heard{frame.start - frameSeconds / 3, frame.end + frameSeconds / 3};
            bool isPresent = false;
            double clarity = 0;
            for (const Call& call : scene.calls) {
                const double share = std::max(0.0, call.span.overlap(heard)) / heard.length();
                if (call.species == species) {
                    isPresent = isPresent || call.span.overlap(frame) >= frameSeconds / 2;
                    clarity += share * (1 + 0.17 * call.nearness);
                } else if (call.species == lookalike) {
                    clarity += share * 0.15;
                }
            }
            truth.isPresent.push_back(isPresent);
            truth.clarity.push_back(clarity);
        }
    }
    return truth;
}

/// The likelihood ratio of each piece of evidence, taking it as normal with one variance when present and absent.
std::vector<double> likelihoodRatios(std::vector<double> evidence, const FrameTruth& truth)
{
    const auto frames = double(evidence.size());
    const std::array counts{frames - truth.presentCount(), truth.presentCount()};
    std::array<double, 2> means{};
    for (std::size_t frame = 0; frame < evidence.size(); ++frame)
        means[truth.isPresent[frame]] += evidence[frame] / counts[truth.isPresent[frame]];
    double variance = 0;
    for (std::size_t frame = 0; frame < evidence.size(); ++frame) {
        const double deviation = evidence[frame] - means[truth.isPresent[frame]];
        variance += deviation * deviation / frames;
    }
    for (double& value : evidence)
        value = exponential((means[1] - means[0]) / variance * (value - (means[0] + means[1]) / 2));
    return evidence;
}

/// The most likely factor on the odds: the one with which the probabilities add up to the frames that are present.
double calibratingFactor(std::span<const double> odds, const FrameTruth& truth)
{
    const double presentCount = truth.presentCount();
    double low = 1e-6;
    double high = 1e6;
    while (high > 1.0001 * low) {
        const double factor = std::sqrt(low * high);
        const double expected = std::accumulate(odds.begin(), odds.end(), 0.0, [factor](double sum, double value) {
            return sum + factor * value / (1 + factor * value);
        });
        (expected < presentCount ? low : high) = factor;
    }
    return low;
}

} // namespace

SpeciesScores simulateModels(std::span<const Scene> scenes, int species, Random random)
{
    const FrameTruth truth = frameTruthOf(scenes, species);
    const Random sharedMistakes = random.fork();
    const double disagreement = random.around(1, 0.3);

    SpeciesScores scores;
    for (int model = 0; model < modelCount; ++model) {
        const double skill = random.around(model == 0 ? 3.5 : 3.3, 0.08);
        Drift shared(sharedMistakes, 0.85);
        Drift own(random.fork(), 0.6);
        std::vector<double> evidence;
        evidence.reserve(truth.clarity.size());
        for (const double clarity : truth.clarity)
            evidence.push_back(skill * clarity + 0.8 * shared.next() + 0.6 * own.next());

        std::vector<double> odds = likelihoodRatios(std::move(evidence), truth);
        const double error = allSpecies()[species].oddsError * (model == 0 ? disagreement : 1 / disagreement);
        const double scale = calibratingFactor(odds, truth) / error;
        for (const double value : odds)
            scores.byModel[model].push_back(scale * value / (1 + scale * value));
    }

    std::vector<double> meanOdds(truth.clarity.size());
    for (std::size_t frame = 0; frame < meanOdds.size(); ++frame) {
        const double mean = (scores.byModel[0][frame] + scores.byModel[1][frame]) / 2;
        meanOdds[frame] = mean / (1 - mean);
    }
    scores.trueFactor = calibratingFactor(meanOdds, truth);
    return scores;
}

} // namespace calltune::demo

#pragma once

#include "core/demo/scene.h"

namespace calltune::demo {

constexpr int modelCount = 2;
constexpr int frameMilliseconds = 300;
constexpr int framesPerScene = sceneSeconds * 1000 / frameMilliseconds;

/// What the simulated models say of one species.
struct SpeciesScores {
    /// Probabilities for the frames of all scenes, end to end. One factor on a model's odds calibrates them.
    std::array<std::vector<double>, modelCount> byModel;
    /// The factor that calibrates the mean of the models.
    double trueFactor = 1;
};

SpeciesScores simulateModels(std::span<const Scene> scenes, int species, Random random);

} // namespace calltune::demo

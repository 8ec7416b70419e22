#pragma once

#include "core/demo/scene.h"

namespace calltune::demo {

constexpr int soundscapeRate = 32000;

/// The scene as a microphone hears it: calls, their echo among the trees, wind and water.
std::vector<float> renderSoundscape(const Scene& scene, Random random);

} // namespace calltune::demo

#pragma once

#include "core/demo/models.h"

#include <QByteArray>

// The content of each file of the demo.

namespace calltune::demo {

/// How the demo's text files begin.
constexpr auto noteTitle = "CallTune demo";

/// One model's rows for `count` scenes from `first` on. `scores` has an entry for each species.
QByteArray scoresCsv(std::span<const Scene> scenes, int first, int count, std::span<const SpeciesScores> scores,
                     int model);

/// All calls but a few clear ones, which the user can find through the scores.
QByteArray labelsCsv(std::span<const Scene> scenes);

QByteArray trueFactorsCsv(std::span<const SpeciesScores> scores);
QByteArray recipeJson(std::span<const SpeciesScores> scores);
QByteArray readmeText(std::span<const Scene> labelledScenes, std::uint64_t seed);

} // namespace calltune::demo

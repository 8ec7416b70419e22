#pragma once

#include "core/base/span.h"
#include "core/demo/species.h"

#include <QString>

namespace calltune::demo {

constexpr int sceneSeconds = 60;

/// One song of one animal.
struct Call {
    int species = 0; ///< An index into `allSpecies`.
    Song song;
    Span span;           ///< In whole milliseconds, and within the scene.
    Band band;           ///< Holds the strong harmonics.
    double nearness = 0; ///< Standard normal. A near call is loud, dry and easy for a model.
};

/// What happens in one recording. The sound, the labels and the scores all follow from it.
struct Scene {
    QString fileName;
    int site = 0;
    std::vector<Call> calls; ///< By start.
};

/// The name of the `index`-th recording of the survey, which visits the sites in turn.
QString sceneFileName(int index);

Scene composeScene(int index, Random random);

} // namespace calltune::demo

#pragma once

#include "core/demo/reproducible.h"

#include <array>
#include <span>
#include <vector>

namespace calltune::demo {

/// A periodic change of pitch or loudness.
struct Wobble {
    double perSecond = 0;
    double depth = 0; ///< A share of the whole.
};

/// One unbroken sound.
struct Note {
    double seconds = 0;
    std::array<double, 4> pitchHz{}; ///< The control points of a Bézier curve.
    double restSeconds = 0;          ///< The silence after it.
    double loudness = 1;
    Wobble vibrato;
    Wobble pulses;

    /// `progress` runs from 0 to 1.
    double pitchAt(double progress) const
    {
        const double rest = 1 - progress;
        return rest * rest * (rest * pitchHz[0] + 3 * progress * pitchHz[1]) +
               progress * progress * (3 * rest * pitchHz[2] + progress * pitchHz[3]);
    }
};

using Song = std::vector<Note>;

constexpr int siteCount = 3;

struct Species {
    const char* name;
    Song (*sing)(Random&);                  ///< Another rendition at each call.
    std::array<double, 8> harmonics;        ///< Amplitudes, from the fundamental up.
    double roughness;                       ///< Random change of pitch, as a share: 0 is a pure tone.
    double pauseSeconds;                    ///< Usual time between songs.
    std::array<double, siteCount> presence; ///< The chance of being in a recording, by site.
    double oddsError;                       ///< The factor by which the models understate its odds.
};

/// The invented species, in the order of the score columns.
std::span<const Species> allSpecies();

} // namespace calltune::demo

#include "core/demo/species.h"

namespace calltune::demo {
namespace {

/// Adds `count` notes. Each differs a little from `note`, and their pitch moves by the ratio `pitchStep`.
void repeat(Song& song, Random& random, int count, Note note, double pitchStep = 1)
{
    for (int index = 0; index < count; ++index) {
        Note& sung = song.emplace_back(note);
        sung.seconds = random.around(note.seconds, 0.07);
        sung.restSeconds = random.around(note.restSeconds, 0.1);
        // A series swells and fades.
        sung.loudness = random.around(note.loudness, 0.15) * (0.3 + 0.7 * sineOfTurns((index + 0.5) / (2 * count)));
        const double detuning = random.around(1, 0.012);
        for (double& hz : sung.pitchHz)
            hz *= detuning;
        for (double& hz : note.pitchHz)
            hz *= pitchStep;
    }
}

Song warblerSong(Random& random)
{
    Song song;
    repeat(song, random, random.count(3, 5), {0.2, {3100, 6300, 5600, 3000}, 0.09}, 1.02);
    repeat(song, random, random.count(2, 4), {0.07, {6400, 5600, 4400, 4100}, 0.05});
    repeat(song, random, 1, {0.26, {3300, 3300, 4200, 6300}});
    return song;
}

Song tanagerTrill(Random& random)
{
    Song song;
    repeat(song, random, random.count(14, 24), {0.055, {9300, 8200, 7400, 6900}, 0.045, 0.8}, 0.995);
    return song;
}

Song frogCroaks(Random& random)
{
    Song song;
    repeat(song, random, random.count(4, 8), {0.19, {430, 490, 500, 450}, 0.17, 0.8, {}, {55, 0.9}});
    return song;
}

Song wrenSong(Random& random)
{
    Song song;
    for (int phrase = random.count(3, 5); phrase > 0; --phrase) {
        const double from = random.between(3400, 7200);
        const double to = from * (from > 5200 ? 0.66 : 1.4);
        const double seconds = random.between(0.035, 0.1);
        repeat(song, random, int(0.3 / seconds), {seconds, {from, from, to, to}, 0.04});
    }
    repeat(song, random, 1, {0.35, {5200, 5200, 5000, 4700}, 0, 0.8, {70, 0.1}});
    return song;
}

Song cricketChirps(Random& random)
{
    Song song;
    repeat(song, random, random.count(9, 16), {0.15, {4350, 4400, 4380, 4300}, 0.15, 0.4, {}, {45, 0.7}});
    return song;
}

Song katydidRasp(Random& random)
{
    Song song;
    repeat(song, random, random.count(3, 5), {0.12, {11400, 11600, 11600, 11400}, 0.14, 0.5});
    repeat(song, random, 1, {random.between(1.2, 2.6), {11300, 11700, 11700, 11500}, 0, 0.7, {}, {16, 0.8}});
    return song;
}

Song owlHoots(Random& random)
{
    Song song;
    repeat(song, random, 1, {0.42, {480, 640, 600, 510}, 0.4, 1.8});
    repeat(song, random, random.count(2, 3), {0.13, {490, 600, 590, 500}, 0.12, 1.4});
    repeat(song, random, 1, {0.7, {540, 660, 560, 450}, 0, 1.8, {11, 0.025}});
    return song;
}

Song toadTrill(Random& random)
{
    return {{random.between(2.2, 4), {1330, 1480, 1470, 1450}, 0, 0.7, {}, {random.around(19, 0.1), 0.95}}};
}

Song railGrunts(Random& random)
{
    Song song;
    repeat(song, random, random.count(6, 10), {0.11, {900, 1300, 1200, 850}, 0.13, 0.7}, 0.975);
    return song;
}

Song parrotScreech(Random& random)
{
    Song song;
    repeat(song, random, random.count(2, 4), {0.36, {1050, 1750, 1500, 1150}, 0.2, 0.8, {38, 0.025}});
    return song;
}

Song thrushFluting(Random& random)
{
    Song song;
    repeat(song, random, 1, {0.5, {2150, 2200, 2200, 2180}, 0.09});
    for (int figure = random.count(3, 5); figure > 0; --figure) {
        const double hz = 420.0 * random.count(5, 9);
        const double bend = random.around(hz, 0.22);
        const Wobble warble{24, random.chance(0.35) ? 0.06 : 0};
        repeat(song, random, 1, {random.between(0.14, 0.3), {bend, hz, hz, hz}, 0.05, 0.9, warble});
    }
    return song;
}

Song pihaWhistle(Random& random)
{
    Song song;
    repeat(song, random, random.count(1, 2), {0.22, {1250, 1300, 1500, 1750}, 0.16, 0.7});
    repeat(song, random, 1, {0.34, {1500, 1700, 3400, 3700}, 0.07, 1.2});
    repeat(song, random, 1, {0.55, {3800, 2500, 1700, 1450}, 0, 1.2});
    return song;
}

} // namespace

std::span<const Species> allSpecies()
{
    static constexpr Species species[] = {
        {"Ridge warbler", warblerSong, {1, 0.05}, 0.002, 7, {1, 0.5, 0.7}, 6},
        {"Glass tanager", tanagerTrill, {1}, 0.003, 9, {0.9, 0.3, 0.7}, 40},
        {"Mire frog", frogCroaks, {0.3, 0.5, 1, 0.7, 0.3, 0.1}, 0.012, 8, {0.3, 1, 0.5}, 0.04},
        {"Dusk wren", wrenSong, {1, 0.03}, 0.002, 11, {0.7, 0.4, 0.8}, 0.3},
        {"Ember cricket", cricketChirps, {1, 0.08, 0.03}, 0.005, 12, {0.3, 0.7, 0.5}, 70},
        {"Lace katydid", katydidRasp, {1}, 0.05, 11, {0.6, 0.7, 0.4}, 15},
        {"Reed owl", owlHoots, {1, 0.16, 0.04}, 0.003, 12, {0.6, 0.6, 0.3}, 0.015},
        {"Brook toad", toadTrill, {1, 0.12}, 0.004, 13, {0.2, 0.6, 0.9}, 25},
        {"Night rail", railGrunts, {0.5, 1, 0.8, 0.5, 0.25, 0.1}, 0.012, 14, {0.3, 0.9, 0.3}, 0.02},
        {"Copper parrot", parrotScreech, {0.4, 1, 0.8, 0.5, 0.3, 0.15, 0.08}, 0.014, 14, {0.6, 0.3, 0.5}, 0.08},
        {"Moss thrush", thrushFluting, {1, 0.08, 0.02}, 0.001, 8, {0.8, 0.4, 0.8}, 55},
        {"Ash piha", pihaWhistle, {1, 0.12, 0.03}, 0.001, 10, {0.7, 0.4, 0.6}, 1.5},
    };
    return species;
}

} // namespace calltune::demo

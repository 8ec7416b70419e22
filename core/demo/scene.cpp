#include "core/demo/scene.h"

#include <QDateTime>

#include <algorithm>

namespace calltune::demo {
namespace {

Span spanOfSong(const Song& song, double startSeconds)
{
    double end = startSeconds - song.back().restSeconds;
    for (const Note& note : song)
        end += note.seconds + note.restSeconds;
    return {std::floor(startSeconds * 1000) / 1000, std::ceil(end * 1000) / 1000};
}

Band bandOfSong(const Song& song, const Species& species)
{
    constexpr double strongAmplitude = 0.25;
    const auto topStrong = std::ranges::find_if(species.harmonics.rbegin(), species.harmonics.rend(),
                                                [](double amplitude) { return amplitude >= strongAmplitude; });
    const auto topHarmonic = double(species.harmonics.rend() - topStrong);

    double lowHz = song.front().pitchHz.front();
    double highHz = lowHz;
    for (const Note& note : song) {
        const double margin = 0.04 + note.vibrato.depth + 2 * species.roughness;
        for (int step = 0; step <= 8; ++step) {
            lowHz = std::min(lowHz, note.pitchAt(step / 8.0) * (1 - margin));
            highHz = std::max(highHz, note.pitchAt(step / 8.0) * (1 + margin));
        }
    }
    return {10 * std::floor(lowHz / 10 - 5), 10 * std::ceil(topHarmonic * highHz / 10 + 5)};
}

/// One animal keeps its own pitch and distance through a bout of songs.
void addBout(Scene& scene, int speciesIndex, Random random)
{
    const Species& species = allSpecies()[speciesIndex];
    const double pitch = random.around(1, 0.06);
    const double perch = random.normal();
    double seconds = random.between(0.3, 1.8 * species.pauseSeconds);
    const double silentFrom = random.between(0.7, 1.5) * sceneSeconds;
    while (seconds < silentFrom) {
        Call call{speciesIndex, species.sing(random)};
        for (Note& note : call.song) {
            for (double& hz : note.pitchHz)
                hz *= pitch;
        }
        call.span = spanOfSong(call.song, seconds);
        if (call.span.end > sceneSeconds - 0.1)
            break;
        call.band = bandOfSong(call.song, species);
        call.nearness = 0.6 * perch + 0.8 * random.normal();
        seconds = call.span.end + random.around(species.pauseSeconds, 0.6);
        scene.calls.push_back(std::move(call));
    }
}

} // namespace

QString sceneFileName(int index)
{
    static constexpr const char* siteNames[siteCount] = {"ridge", "swamp", "valley"};
    const int site = index % siteCount;
    const int visit = index / siteCount;
    const QDate date = QDate(2026, 4, 1).addDays(visit);
    const QTime time = QTime(5, 30).addSecs(1800 * ((visit + site) % 4));
    return QString("%1_%2_%3.wav").arg(siteNames[site], date.toString("yyyyMMdd"), time.toString("HHmmss"));
}

Scene composeScene(int index, Random random)
{
    const int site = index % siteCount;
    Scene scene{sceneFileName(index), site};
    for (int species = 0; species < std::ssize(allSpecies()); ++species) {
        // Each species has one sure recording, so that no seed leaves it without labels.
        if (random.chance(allSpecies()[species].presence[site]) || species == index)
            addBout(scene, species, random.fork());
    }
    std::ranges::sort(scene.calls, {}, [](const Call& call) { return std::pair(call.span, call.species); });
    return scene;
}

} // namespace calltune::demo

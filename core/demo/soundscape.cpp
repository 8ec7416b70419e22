#include "core/demo/soundscape.h"

#include <algorithm>
#include <utility>

namespace calltune::demo {
namespace {

/// The species' harmonics that fit under half the rate. Air takes more from the high ones of a far call.
std::vector<double> audibleHarmonics(const Call& call, const Note& note)
{
    const double topHz = 1.05 * std::ranges::max(note.pitchHz);
    const double dulling = std::clamp(0.9 + 0.06 * call.nearness, 0.7, 1.0);
    std::vector<double> amplitudes;
    double share = 1;
    for (const double amplitude : allSpecies()[call.species].harmonics) {
        if (amplitude == 0 || topHz * double(amplitudes.size() + 1) > soundscapeRate / 2.0)
            break;
        amplitudes.push_back(amplitude * share);
        share *= dulling;
    }
    return amplitudes;
}

double harmonicSum(std::span<const double> amplitudes, double turns)
{
    // sin((n + 1)x) = 2 cos(x) sin(nx) - sin((n - 1)x)
    const double twiceCosine = 2 * sineOfTurns(turns + 0.25);
    double previous = 0;
    double current = sineOfTurns(turns);
    double sum = 0;
    for (const double amplitude : amplitudes) {
        sum += amplitude * current;
        previous = std::exchange(current, twiceCosine * current - previous);
    }
    return sum;
}

/// Rises quickly and falls slowly, with no corner that would click.
double noteEnvelope(double progress)
{
    const auto ease = [](double x) { return x >= 1 ? 1 : x * x * (3 - 2 * x); };
    return ease(progress * 6) * ease((1 - progress) * 3.5);
}

/// Adds the call to what reaches the microphone directly, and to what the trees scatter.
void addCall(const Call& call, Random& random, std::span<float> direct, std::span<float> scattered)
{
    const double directGain = 0.035 * exponential(0.75 * std::min(call.nearness, 1.8));
    const double scatteredGain = 0.008 * exponential(0.4 * call.nearness);
    const double roughness = allSpecies()[call.species].roughness;
    Drift jitter(random.fork(), 0.9);
    double startSeconds = call.span.start;
    for (const Note& note : call.song) {
        const std::vector<double> harmonics = audibleHarmonics(call, note);
        const auto first = int(startSeconds * soundscapeRate);
        const auto frames = int(note.seconds * soundscapeRate);
        double turns = 0;
        for (int frame = 0; frame < frames; ++frame) {
            const double progress = double(frame) / frames;
            const double seconds = frame * (1.0 / soundscapeRate);
            const double bend = note.vibrato.depth * sineOfTurns(note.vibrato.perSecond * seconds);
            const double pulse = 1 - note.pulses.depth * (1 + sineOfTurns(note.pulses.perSecond * seconds)) / 2;
            turns += note.pitchAt(progress) * (1 + bend + roughness * jitter.next()) * (1.0 / soundscapeRate);
            const double sample = note.loudness * noteEnvelope(progress) * pulse * harmonicSum(harmonics, turns);
            direct[first + frame] += float(directGain * sample);
            scattered[first + frame] += float(scatteredGain * sample);
        }
        startSeconds += note.seconds + note.restSeconds;
    }
}

/// Four delay lines that feed one another through a Hadamard matrix.
void addReverberation(std::span<const float> scattered, double feedback, std::span<float> sound)
{
    constexpr std::array<std::size_t, 4> delays{587, 919, 1361, 1871};
    constexpr std::size_t ringFrames = 2048;
    // Keeps the tail from decaying into denormal numbers, which are slow.
    constexpr float offset = 1e-12F;
    std::vector<std::array<float, 4>> ring(ringFrames);
    const auto gain = float(feedback / 2);
    for (std::size_t frame = 0; frame < sound.size(); ++frame) {
        const auto tap = [&](int line) { return ring[(frame - delays[line]) % ringFrames][line]; };
        const float a = tap(0), b = tap(1), c = tap(2), d = tap(3);
        const float input = scattered[frame] + offset;
        ring[frame % ringFrames] = {input + gain * (a + b + c + d), input + gain * (a - b + c - d),
                                    input + gain * (a + b - c - d), input + gain * (a - b - c + d)};
        sound[frame] += (a - b + c - d) / 2;
    }
}

/// Rumble and rustle that come in gusts, over a steady hiss of water.
void addAmbience(double water, Random& random, std::span<float> sound)
{
    constexpr std::size_t gustFrames = soundscapeRate / 2;
    const double windiness = random.around(1, 0.3);
    Drift gusts(random.fork(), 0.93);
    double wind = windiness;
    double drone = 0, rumble = 0, rustle = 0, hiss = 0;
    for (std::size_t first = 0; first < sound.size(); first += gustFrames) {
        const double windStep = (windiness * exponential(0.3 * gusts.next()) - wind) / gustFrames;
        for (float& sample : sound.subspan(first, gustFrames)) {
            const double white = random.normal();
            wind += windStep;
            drone += 0.02 * (white - drone);
            rumble += 0.04 * (drone - rumble);
            rustle += 0.12 * (white - rustle);
            hiss += 0.6 * (white - hiss);
            sample += float(wind * (0.07 * rumble + 0.003 * rustle) + water * hiss);
        }
    }
}

} // namespace

std::vector<float> renderSoundscape(const Scene& scene, Random random)
{
    static constexpr struct {
        double feedback;
        double water;
    } sites[siteCount] = {{0.6, 0.0012}, {0.52, 0.0016}, {0.7, 0.0022}};

    std::vector<float> sound(sceneSeconds * soundscapeRate);
    std::vector<float> scattered(sound.size());
    for (const Call& call : scene.calls)
        addCall(call, random, sound, scattered);
    addReverberation(scattered, sites[scene.site].feedback, sound);
    addAmbience(sites[scene.site].water, random, sound);
    return sound;
}

} // namespace calltune::demo

#pragma once

#include "core/audio/amplifier.h"
#include "core/audio/audio_reader.h"
#include "core/audio/band_filter.h"
#include "core/audio/resampler.h"

#include <deque>
#include <optional>

namespace calltune {

/// What may change while a recording plays.
struct PlaybackSettings {
    static constexpr double slowestSpeed = 1.0 / 20;

    bool loop = false; ///< A sound of under 6 ms plays once.
    double gainDb = 0;
    double speed = 1; ///< Held between `slowestSpeed` and 1. Pitch falls with it, which makes bats audible.
    int channel = mixedChannels;
};

/// Turns a stretch of a recording into one channel of sound at a device's rate, on demand. One thread uses it.
class Playback
{
public:
    /// `span` is cut to the recording, and `band` is in the recording's own frequencies at any speed.
    /// Throws Error if the file no longer opens.
    Playback(AudioInfo audio, Span span, Band band, int outputRate, const PlaybackSettings& settings = {});

    /// Takes effect within milliseconds of output, with no click and no loss of position.
    void setSettings(const PlaybackSettings& settings);

    /// Fills `samples` with what comes next, within [-1, 1]. Returns how many are sound: silence follows the end.
    std::size_t render(std::span<float> samples);

    /// The second of the recording that a frame of the output holds, or nothing if the sound ended before it.
    /// Forgets what came earlier, so `outputFrame` must not go back.
    std::optional<double> advanceTo(std::int64_t outputFrame);

    /// The stretch that plays.
    Span span() const { return m_span; }

private:
    /// Output that runs through the recording at one speed. It fades in and out, since either end may be a cut.
    struct Leg {
        std::int64_t firstFrame = 0;
        std::int64_t endFrame = 0;
        double startSeconds = 0;
        double speed = 1;
        int channel = mixedChannels;
        bool isCutShort = false;
    };

    double secondsAt(const Leg& leg, std::int64_t outputFrame) const;
    bool startNextLeg();
    bool startLeg(double seconds);
    void renderLeg(std::span<float> samples);

    AudioReader m_reader;
    Span m_span;
    Band m_band;
    int m_outputRate;
    std::int64_t m_fadeFrames;
    PlaybackSettings m_settings;

    std::deque<Leg> m_legs; ///< From the one that is heard to the one that is rendered.
    std::int64_t m_outputFrame = 0;
    std::int64_t m_sourceFrame = 0;
    std::optional<Resampler> m_resampler;
    std::vector<float> m_resampled;
    BandFilter m_filter;
    Amplifier m_amplifier;
};

} // namespace calltune

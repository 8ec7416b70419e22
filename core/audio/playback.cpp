#include "core/audio/playback.h"

#include <array>
#include <cmath>

namespace calltune {
namespace {

constexpr double legFadeSeconds = 0.003;

} // namespace

Playback::Playback(AudioInfo audio, Span span, Band band, int outputRate, const PlaybackSettings& settings)
    : m_reader(std::move(audio)),
      m_band(band),
      m_outputRate(outputRate),
      m_fadeFrames(std::int64_t(std::ceil(legFadeSeconds * outputRate))),
      m_amplifier(outputRate, settings.gainDb)
{
    const double seconds = m_reader.info().seconds();
    m_span.start = std::clamp(span.start, 0.0, seconds);
    m_span.end = std::clamp(span.end, m_span.start, seconds);
    setSettings(settings);
    startLeg(m_span.start);
}

void Playback::setSettings(const PlaybackSettings& settings)
{
    m_settings = settings;
    m_settings.speed = std::clamp(settings.speed, PlaybackSettings::slowestSpeed, 1.0);
    m_amplifier.setGainDb(settings.gainDb);
    if (m_legs.empty())
        return;
    Leg& leg = m_legs.back();
    if ((leg.speed != m_settings.speed || leg.channel != m_settings.channel) &&
        m_outputFrame + m_fadeFrames < leg.endFrame) {
        leg.endFrame = m_outputFrame + m_fadeFrames;
        leg.isCutShort = true;
    }
}

std::size_t Playback::render(std::span<float> samples)
{
    std::span<float> rest = samples;
    while (!rest.empty() && !m_legs.empty() && (m_outputFrame < m_legs.back().endFrame || startNextLeg())) {
        const auto count = std::min<std::int64_t>(std::ssize(rest), m_legs.back().endFrame - m_outputFrame);
        renderLeg(rest.first(count));
        rest = rest.subspan(count);
    }
    std::ranges::fill(rest, 0.0F);
    m_outputFrame += std::ssize(rest);
    return samples.size() - rest.size();
}

std::optional<double> Playback::advanceTo(std::int64_t outputFrame)
{
    while (m_legs.size() > 1 && m_legs[1].firstFrame <= outputFrame)
        m_legs.pop_front();
    if (m_legs.empty())
        return {};
    // A device's clock may run a little ahead of what it was given.
    const auto frame = std::min(outputFrame, m_outputFrame - 1);
    if (frame >= m_legs.back().endFrame)
        return {};
    const Leg& leg = m_legs.front();
    return std::clamp(secondsAt(leg, std::max(frame, leg.firstFrame)), m_span.start, m_span.end);
}

double Playback::secondsAt(const Leg& leg, std::int64_t outputFrame) const
{
    return leg.startSeconds + double(outputFrame - leg.firstFrame) * leg.speed / m_outputRate;
}

bool Playback::startNextLeg()
{
    const Leg& last = m_legs.back();
    if (last.isCutShort && startLeg(secondsAt(last, last.endFrame)))
        return true;
    // Each leg costs a seek and new filters, too much to repeat for a sliver that its fades would swallow.
    return m_settings.loop && m_span.length() / m_settings.speed >= 2 * legFadeSeconds && startLeg(m_span.start);
}

bool Playback::startLeg(double seconds)
{
    const double sourceRate = m_reader.info().rate;
    const double speed = m_settings.speed;
    const std::int64_t sourceFrame = std::llround(seconds * sourceRate);
    const double startSeconds = double(sourceFrame) / sourceRate;
    const std::int64_t frames = std::llround((m_span.end - startSeconds) / speed * m_outputRate);
    if (frames <= 0 || seconds >= m_span.end)
        return false;

    m_legs.push_back({m_outputFrame, m_outputFrame + frames, startSeconds, speed, m_settings.channel});
    m_sourceFrame = sourceFrame;
    m_resampler.emplace(sourceRate * speed, m_outputRate);
    m_resampled.clear();
    m_filter = BandFilter(m_band, m_outputRate / speed);
    return true;
}

void Playback::renderLeg(std::span<float> samples)
{
    const Leg& leg = m_legs.back();
    while (m_resampled.size() < samples.size()) {
        std::array<float, 512> source;
        m_reader.read(m_sourceFrame, source, leg.channel);
        m_sourceFrame += std::ssize(source);
        m_resampler->process(source, m_resampled);
    }
    const auto fade = [this](std::int64_t framesFromEdge) {
        return std::min(1.0F, float(framesFromEdge) / float(m_fadeFrames));
    };
    // The fade-in comes before the filter, which a sudden start would set ringing.
    for (std::int64_t index = 0; index < std::ssize(samples); ++index)
        samples[index] = m_resampled[index] * fade(m_outputFrame + index - leg.firstFrame);
    m_resampled.erase(m_resampled.begin(), m_resampled.begin() + std::ssize(samples));

    m_filter.process(samples);
    m_amplifier.process(samples);
    for (float& sample : samples)
        sample *= fade(leg.endFrame - ++m_outputFrame);
}

} // namespace calltune

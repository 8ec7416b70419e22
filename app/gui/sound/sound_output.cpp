#include "app/gui/sound/sound_output.h"

#include "core/base/error.h"

#include <chrono>

namespace calltune {
namespace {

constexpr std::chrono::milliseconds outputTick(16);
/// Outlasts a few late ticks, yet a change of gain or speed seems immediate.
constexpr std::chrono::microseconds outputBuffer(120'000);
/// Wireless devices take a second or two to wake.
constexpr std::chrono::seconds longestOutputStall(5);

} // namespace

void SoundOutput::start(const QAudioDevice& device, const AudioInfo& audio, Span span, Band band,
                        const PlaybackSettings& settings)
{
    QAudioFormat format;
    format.setSampleRate(device.preferredFormat().sampleRate());
    format.setChannelConfig(QAudioFormat::ChannelConfigMono);
    format.setSampleFormat(QAudioFormat::Float);
    m_deviceName = device.description();
    try {
        m_playback.emplace(audio, span, band, format.sampleRate(), settings);
    } catch (const Error& error) {
        end(error.message());
        return;
    }

    m_sink = std::make_unique<QAudioSink>(device, format);
    m_sink->setBufferSize(format.bytesForDuration(outputBuffer.count()));
    m_stream = m_sink->start();
    if (!m_stream || m_sink->state() == QAudio::StoppedState) {
        end(tr("The sound device “%1” does not open. Another program may be holding it.").arg(m_deviceName));
        return;
    }
    m_stall.setRemainingTime(longestOutputStall);
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout(this, &SoundOutput::tick);
    m_timer.start(outputTick);
    tick();
}

void SoundOutput::setSettings(const PlaybackSettings& settings)
{
    if (m_playback)
        m_playback->setSettings(settings);
}

void SoundOutput::tick()
{
    try {
        if (m_sink->state() == QAudio::StoppedState || m_stall.hasExpired())
            throw Error(tr("The sound device “%1” stopped playing. Check that it is connected.").arg(m_deviceName));
        feed();
        follow();
    } catch (const Error& error) {
        end(error.message());
    }
}

void SoundOutput::feed()
{
    // Silence follows the sound until its end is heard. A sink that runs dry goes idle early and stops its clock.
    if (const auto room = m_sink->bytesFree() - m_unwritten.size(); room > 0) {
        std::vector<float> samples(room / sizeof(float));
        m_playback->render(samples);
        m_unwritten.append(QByteArrayView(std::as_bytes(std::span(samples))));
    }
    if (!m_unwritten.isEmpty())
        m_unwritten.remove(0, std::max<qint64>(0, m_stream->write(m_unwritten)));
}

void SoundOutput::follow()
{
    const qint64 microseconds = m_sink->processedUSecs();
    if (microseconds <= m_heardMicroseconds)
        return;
    m_heardMicroseconds = microseconds;
    m_stall.setRemainingTime(longestOutputStall);

    // QAudioFormat::framesForDuration has only 32 bits, which a loop outlasts in half a day.
    const auto seconds = m_playback->advanceTo(microseconds * m_sink->format().sampleRate() / 1'000'000);
    emit heard(seconds.value_or(m_playback->span().end));
    if (!seconds)
        end({});
}

void SoundOutput::end(const QString& problem)
{
    m_timer.stop();
    emit ended(problem);
}

} // namespace calltune

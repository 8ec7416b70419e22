#pragma once

#include "core/audio/playback.h"

#include <QAudioSink>
#include <QDeadlineTimer>
#include <QTimer>

namespace calltune {

/// Feeds one Playback to a sound device, and follows what is being heard. It lives on Player's thread, where it
/// also decodes. Deleting it stops the sound.
class SoundOutput : public QObject
{
    Q_OBJECT

public:
    /// Emits `ended` at once if the recording or the device does not open.
    void start(const QAudioDevice& device, const AudioInfo& audio, Span span, Band band,
               const PlaybackSettings& settings);
    void setSettings(const PlaybackSettings& settings);

signals:
    void heard(double seconds);
    /// The last signal. `problem` is empty when the sound has played to its end.
    void ended(const QString& problem);

private:
    void tick();
    void feed();
    void follow();
    void end(const QString& problem);

    std::optional<Playback> m_playback;
    std::unique_ptr<QAudioSink> m_sink;
    QIODevice* m_stream = nullptr;
    QString m_deviceName;
    QByteArray m_unwritten;
    qint64 m_heardMicroseconds = 0;
    QDeadlineTimer m_stall;
    QTimer m_timer{this};
};

} // namespace calltune

#pragma once

#include "core/audio/playback.h"

#include <QObject>
#include <QThread>

namespace calltune {

class SoundOutput;

/// Plays recordings on the default sound device. Decoding and feeding run on a thread of its own, so neither waits
/// for the window nor holds it up. Nothing touches the audio system before the first `play`.
class Player : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~Player() override;

    /// Replaces what is playing. `span` is cut to the recording; the empty band is all frequencies.
    void play(const AudioInfo& audio, Span span, Band band = {});
    /// No position is reported after this.
    void stop();
    bool isPlaying() const { return m_output != nullptr; }

    /// The settings take effect while playing, and hold for later plays.
    const PlaybackSettings& settings() const { return m_settings; }
    void setLoop(bool loop);
    void setGainDb(double gainDb);
    void setSpeed(double speed);
    void setChannel(int channel);

signals:
    /// The second of the recording that is being heard, about 60 times a second. A whole play ends on the span's end.
    void positionChanged(double seconds);
    void playingChanged(bool playing);
    /// Playing has stopped, or never began. A later `play` tries again.
    void failed(const QString& message);

private:
    void dropOutput();
    void sendSettings();

    PlaybackSettings m_settings;
    QThread m_thread;
    SoundOutput* m_output = nullptr; ///< Lives on `m_thread`, and is only reached through its event queue.
    quint64 m_generation = 0;        ///< Tells an output's signals from those that earlier ones left in the queue.
};

} // namespace calltune

#include "app/gui/sound/player.h"

#include "app/gui/sound/sound_output.h"

#include <QMediaDevices>

namespace calltune {

Player::~Player()
{
    dropOutput();
    m_thread.quit();
    m_thread.wait();
}

void Player::play(const AudioInfo& audio, Span span, Band band)
{
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull()) {
        stop();
        emit failed(tr("No sound device was found. Connect one to listen; everything else works without it."));
        return;
    }

    const bool wasPlaying = isPlaying();
    dropOutput();
    m_thread.start();
    m_output = new SoundOutput;
    m_output->moveToThread(&m_thread);
    connect(m_output, &SoundOutput::heard, this, [this, generation = m_generation](double seconds) {
        if (generation == m_generation)
            emit positionChanged(seconds);
    });
    connect(m_output, &SoundOutput::ended, this, [this, generation = m_generation](const QString& problem) {
        if (generation != m_generation)
            return;
        stop();
        if (!problem.isEmpty())
            emit failed(problem);
    });
    QMetaObject::invokeMethod(m_output, [=, output = m_output, settings = m_settings] {
        output->start(device, audio, span, band, settings);
    });
    if (!wasPlaying)
        emit playingChanged(true);
}

void Player::stop()
{
    if (!isPlaying())
        return;
    dropOutput();
    emit playingChanged(false);
}

void Player::setLoop(bool loop)
{
    m_settings.loop = loop;
    sendSettings();
}

void Player::setGainDb(double gainDb)
{
    m_settings.gainDb = gainDb;
    sendSettings();
}

void Player::setSpeed(double speed)
{
    m_settings.speed = speed;
    sendSettings();
}

void Player::setChannel(int channel)
{
    m_settings.channel = channel;
    sendSettings();
}

void Player::dropOutput()
{
    ++m_generation;
    if (m_output)
        std::exchange(m_output, nullptr)->deleteLater();
}

void Player::sendSettings()
{
    if (m_output)
        QMetaObject::invokeMethod(m_output,
                                  [output = m_output, settings = m_settings] { output->setSettings(settings); });
}

} // namespace calltune

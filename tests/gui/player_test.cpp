#include "app/gui/sound/player.h"
#include "app/gui/sound/sound_output.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QMediaDevices>
#include <QSignalSpy>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

class PlayerTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_silence = probeAudio(encodeRecording(m_scratch, "silence.wav", Samples(8000), 8000)); }

    void keepsSettingsWhileStopped()
    {
        Player player;
        const QSignalSpy playing(&player, &Player::playingChanged);
        player.setLoop(true);
        player.setGainDb(12);
        player.setSpeed(0.1);
        player.setChannel(1);
        player.stop();
        QVERIFY(player.settings().loop);
        QCOMPARE(player.settings().gainDb, 12.0);
        QCOMPARE(player.settings().speed, 0.1);
        QCOMPARE(player.settings().channel, 1);
        QVERIFY(playing.isEmpty());
    }

    /// Which of the two it is depends on the machine.
    void playsToTheEndOrSaysThereIsNoDevice()
    {
        Player player;
        const QSignalSpy failures(&player, &Player::failed);
        const QSignalSpy positions(&player, &Player::positionChanged);
        const QSignalSpy playing(&player, &Player::playingChanged);
        player.play(m_silence, {0, 1});
        player.play(m_silence, {0.25, 0.5});
        CALLTUNE_TRY_VERIFY(!player.isPlaying());
        if (QMediaDevices::defaultAudioOutput().isNull()) {
            QCOMPARE(failures.size(), 2);
            QVERIFY(failures[0][0].toString().contains("No sound device"));
            QVERIFY(playing.isEmpty() && positions.isEmpty());
        } else {
            QVERIFY(failures.isEmpty());
            QCOMPARE(playing.size(), 2);
            QCOMPARE_GE(positions.first()[0].toDouble(), 0.25);
            QCOMPARE(positions.last()[0].toDouble(), 0.5);
        }
    }

    void outputNamesARecordingThatIsGone()
    {
        AudioInfo gone = m_silence;
        gone.path = m_scratch.path("gone.wav");
        SoundOutput output;
        const QSignalSpy ended(&output, &SoundOutput::ended);
        output.start({}, gone, {0, 1}, {}, {});
        output.setSettings({.loop = true});
        QCOMPARE(ended.size(), 1);
        QVERIFY(ended[0][0].toString().startsWith(gone.path));
    }

private:
    Scratch m_scratch;
    AudioInfo m_silence;
};

CALLTUNE_TEST(PlayerTest)
#include "player_test.moc"

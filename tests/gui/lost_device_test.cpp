#include "app/gui/sound/player.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QAudioDevice>
#include <QMediaDevices>
#include <QProcess>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

/// Plays to a private sound server, which then dies.
class LostDeviceTest : public QObject
{
    Q_OBJECT

private slots:
    void stopsAndSaysSo()
    {
        if (QStandardPaths::findExecutable("pulseaudio").isEmpty())
            QSKIP("Needs PulseAudio.");
        // A process connects to its sound server once, and other tests must not be left with this one.
        if (!QCoreApplication::arguments().contains("lost_device_test"))
            QSKIP("Runs only by its name.");
        const Scratch scratch;
        const QString socket = scratch.path("socket");
        for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
            qputenv(variable, scratch.path().toUtf8());
        qputenv("PULSE_SERVER", "unix:" + socket.toUtf8());
        QProcess server;
        server.start("pulseaudio", {"-n", "--exit-idle-time=60", "--use-pid-file=no", "-L", "module-null-sink", "-L",
                                    "module-native-protocol-unix auth-anonymous=1 socket=" + socket});
        CALLTUNE_TRY_VERIFY(QFileInfo::exists(socket));
        CALLTUNE_TRY_VERIFY(!QMediaDevices::defaultAudioOutput().isNull());

        const AudioInfo tone = probeAudio(encodeRecording(scratch, "tone.wav", sineTone(440, 8000, 1), 8000));
        Player player;
        const QSignalSpy failures(&player, &Player::failed);
        const QSignalSpy positions(&player, &Player::positionChanged);
        player.setLoop(true);
        player.play(tone, {0, 1});
        CALLTUNE_TRY_VERIFY(positions.size() > 3);
        server.kill();
        server.waitForFinished();
        CALLTUNE_TRY_COMPARE(failures.size(), 1);
        CALLTUNE_CONTAINS(failures[0][0].toString(), "stopped playing");
        QVERIFY(!player.isPlaying());

        player.play(tone, {0, 1});
        CALLTUNE_TRY_COMPARE(failures.size(), 2);
        QVERIFY(!player.isPlaying());
    }
};

CALLTUNE_TEST(LostDeviceTest)
#include "lost_device_test.moc"

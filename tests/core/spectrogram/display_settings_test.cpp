#include "core/spectrogram/display_settings.h"

#include "tests/support/suite.h"

#include <QTest>

using namespace calltune;

class DisplaySettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void survivesJson()
    {
        const DisplaySettings settings{FrequencyAxis::Log, 4096, {100.5, 9000}, 45, -7, false, ColourMap::Grey, 1};
        QCOMPARE(DisplaySettings::fromJson(settings.toJson()), settings);
        QCOMPARE(DisplaySettings::fromJson(DisplaySettings().toJson()), DisplaySettings());
        QCOMPARE(DisplaySettings::fromJson({}), DisplaySettings());
    }

    void holdsBadJsonWithinLimits()
    {
        const auto settings = DisplaySettings::fromJson(
            {{"axis", "bark"}, {"fft_size", 1000}, {"low_hz", 9}, {"high_hz", 3}, {"range_db", 0}, {"channel", -5}});
        QCOMPARE(settings, (DisplaySettings{.fftSize = 1024, .rangeDb = DisplaySettings::leastRangeDb}));
    }

    void adaptsToTheRecording()
    {
        QCOMPARE(DisplaySettings().summary(48000), "Mel · 1024");
        QCOMPARE(DisplaySettings().summary(2000), "Mel · 256");
        QCOMPARE(DisplaySettings().summary(384'000), "Linear · 1024");

        const DisplaySettings bats{.band = {20'000, 90'000}, .channel = 2};
        QCOMPARE(bats.scaleFor(96000).band, (Band{20'000, 48'000}));
        QCOMPARE(bats.scaleFor(32000).band, (Band{0, 16'000}));
        QCOMPARE(bats.channelFor(2), mixedChannels);
        QCOMPARE(bats.channelFor(4), 2);
    }

    void onlyFollowsTheBackgroundWhenAsked()
    {
        QCOMPARE(DisplaySettings().floorDb(-50) - DisplaySettings().floorDb(-90), 40.0);
        const DisplaySettings fixed{.followsBackground = false};
        QCOMPARE(fixed.floorDb(-50), fixed.floorDb(-90));
    }
};

CALLTUNE_TEST(DisplaySettingsTest)
#include "display_settings_test.moc"

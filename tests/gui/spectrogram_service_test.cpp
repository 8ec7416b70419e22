#include "app/gui/sound/spectrogram_service.h"

#include "core/spectrogram/tile_pyramid.h"
#include "tests/support/naive_spectrum.h"
#include "tests/support/suite.h"
#include "widgets/timeline/colour_map.h"
#include "widgets/timeline/timeline.h"

#include <QSignalSpy>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

class SpectrogramServiceTest : public QObject
{
    Q_OBJECT

    static constexpr int rate = 8000;

    static PictureRequest requestFor(Span span)
    {
        return {span, FrequencyScale::whole(FrequencyAxis::Mel, rate), 300, 50, 256};
    }

    static void collect(SpectrogramService& service, std::vector<Picture>& views)
    {
        connect(&service, &SpectrogramService::pictureReady, [&views](PictureRole role, const Picture& picture) {
            if (role == PictureRole::View)
                views.push_back(picture);
        });
    }

    Scratch m_scratch;
    AudioInfo m_noise;

private slots:
    void initTestCase()
    {
        m_noise = probeAudio(encodeRecording(m_scratch, "noise.wav", seededNoise(60 * rate, 1), rate));
    }

    void endsWithThePictureOfTheLastRequest()
    {
        std::vector<Picture> views;
        SpectrogramService service;
        collect(service, views);
        service.setAudio(m_noise);
        QVERIFY(service.isIdle());
        service.request(PictureRole::Overview, requestFor({0, 60}));
        for (int i = 0; i < 50; ++i)
            service.request(PictureRole::View, requestFor({double(i), i + 2.0}));
        QVERIFY(!service.isIdle());
        CALLTUNE_TRY_VERIFY(service.isIdle());

        const auto last = requestFor({49, 51});
        TilePyramid direct(m_noise);
        direct.compute(direct.missingTiles(last));
        QVERIFY(views.back().levels == direct.picture(last).levels);
        QVERIFY(std::ranges::all_of(views, [&](const Picture& view) { return view.request == last; }));
    }

    void sendsNothingOfAnEarlierRecording()
    {
        const auto silence = probeAudio(encodeRecording(m_scratch, "silence.wav", Samples(10 * rate), rate));
        std::vector<Picture> views;
        SpectrogramService service;
        collect(service, views);
        service.setAudio(m_noise);
        service.request(PictureRole::View, requestFor({0, 10}));
        service.setAudio(silence);
        CALLTUNE_TRY_VERIFY(service.isIdle());
        QVERIFY(views.back().complete);
        for (const Picture& view : views)
            QCOMPARE_LE(std::ranges::max(view.levels), 1);
    }

    void reportsAVanishedFileOnce()
    {
        auto gone = m_noise;
        gone.path = m_scratch.path("gone.wav");
        SpectrogramService service;
        QSignalSpy failed(&service, &SpectrogramService::failed);
        service.setAudio(gone);
        service.request(PictureRole::View, requestFor({0, 60}));
        CALLTUNE_TRY_VERIFY(service.isIdle());
        service.request(PictureRole::View, requestFor({0, 30}));
        QVERIFY(service.isIdle());
        QCOMPARE(failed.size(), 1);
        QVERIFY(failed[0][0].toString().contains("gone.wav"));
    }

    void fillsATimelineAndRecoloursWithoutWork()
    {
        Timeline timeline;
        SpectrogramService service;
        service.serve(timeline);
        timeline.show();
        timeline.setRecording(2, rate, 1);
        service.setAudio(probeAudio(encodeRecording(m_scratch, "tone.wav", sineTone(2000, rate, 2), rate)));
        timeline.setDisplaySettings({.axis = FrequencyAxis::Linear, .followsBackground = false});
        CALLTUNE_TRY_VERIFY(service.isIdle());

        auto* spectrogram = timeline.findChild<QWidget*>("spectrogram");
        const auto colourAt = [&](double share) {
            const QImage image = spectrogram->grab().toImage();
            return image.pixel(image.width() / 2, int(image.height() * share));
        };
        QCOMPARE(colourAt(0.5), coloursOf(ColourMap::Magma).last());
        QCOMPARE(colourAt(0.1), coloursOf(ColourMap::Magma).first());

        auto settings = timeline.displaySettings();
        settings.colourMap = ColourMap::Grey;
        timeline.setDisplaySettings(settings);
        QVERIFY(service.isIdle());
        QCOMPARE(colourAt(0.5), QColor(Qt::black).rgb());
    }
};

CALLTUNE_TEST(SpectrogramServiceTest)
#include "spectrogram_service_test.moc"

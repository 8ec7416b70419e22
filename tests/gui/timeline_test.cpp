#include "widgets/timeline/timeline.h"

#include "tests/gui/paint_counter.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/colour_map.h"
#include "widgets/timeline/spectrogram_controls.h"

#include <QSignalSpy>
#include <QTest>
#include <QtWidgets>

#include <set>

using namespace calltune;

/// A minute in windows of 5 s. Position p is class 100 + p, and scores 0.1 unless told otherwise.
class StubLanes : public LaneModel
{
public:
    int speciesCount() const override { return species; }
    int laneCount() const override { return lanes; }
    Lane lane(int position) const override { return {100 + position, "<b>Wren</b>", "primary", Qt::cyan}; }
    double threshold() const override { return 0.5; }
    double floor(int) const override { return -1; }
    Trace trace(int position, Stage, Span) const override
    {
        traced.insert(position);
        Trace trace;
        for (int i = 0; i < 12; ++i) {
            trace.windows.push_back({5.0 * i, 5.0 * i + 5});
            trace.probabilities.push_back(scores.value(position, 0.1));
        }
        return trace;
    }

    int species = 11000;
    int lanes = 4;
    QHash<int, double> scores;
    mutable std::set<int> traced;
};

class TimelineTest : public QObject
{
    Q_OBJECT

    QWidget* strip(const char* name) const { return m_timeline->findChild<QWidget*>(name); }

    /// The point at shares of the time axis and of a strip's height, in the timeline.
    QPoint pointIn(const char* name, double across, double down) const
    {
        const int line = m_timeline->fontMetrics().height();
        const QRect plot = strip(name)->geometry().adjusted(9 * line, 0, -line, 0);
        return plot.topLeft() + QPoint(qRound(across * plot.width()), qRound(down * plot.height()));
    }

    void click(QPoint point) const { QTest::mouseClick(m_timeline->windowHandle(), Qt::LeftButton, {}, point); }

    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) const
    {
        QTest::mousePress(m_timeline->windowHandle(), button, {}, from);
        QTest::mouseMove(m_timeline->windowHandle(), (from + to) / 2);
        QTest::mouseMove(m_timeline->windowHandle(), to);
        QTest::mouseRelease(m_timeline->windowHandle(), button, {}, to);
    }

    void wheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers = {}) const
    {
        QWidget* target = m_timeline->childAt(point);
        QWheelEvent event(target->mapFromParent(point), m_timeline->mapToGlobal(point), {}, {0, 120 * notches}, {},
                          modifiers, Qt::NoScrollPhase, false);
        QApplication::sendEvent(target, &event);
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(m_timeline.get(), key, modifiers);
    }

    static bool isNear(Span span, Span expected)
    {
        return std::abs(span.start - expected.start) < 0.2 && std::abs(span.end - expected.end) < 0.2;
    }

    QRgb colourAt(QPoint point) const
    {
        return m_timeline->grab().toImage().pixel(point * m_timeline->devicePixelRatio());
    }

    std::unique_ptr<StubLanes> m_lanes;
    std::unique_ptr<Timeline> m_timeline;

private slots:
    void init()
    {
        m_timeline = std::make_unique<Timeline>();
        m_lanes = std::make_unique<StubLanes>();
        m_timeline->resize(780, 560);
        m_timeline->setRecording(60, 32000, 2);
        m_timeline->setDisplaySettings({.axis = FrequencyAxis::Linear});
        m_timeline->setLaneModel(m_lanes.get());
        m_timeline->show();
        QVERIFY(QTest::qWaitForWindowActive(m_timeline.get()));
    }

    void cleanup() { m_timeline.reset(); }

    void wheelZoomsAroundThePointer()
    {
        wheel(pointIn("spectrogram", 0.25, 0.5), 1);
        QVERIFY(isNear(m_timeline->visibleSpan(), {3, 51}));
        wheel(pointIn("lanes", 0.5, 0.5), -1, Qt::ShiftModifier);
        QVERIFY(isNear(m_timeline->visibleSpan(), {7.8, 55.8}));
        wheel(pointIn("timeAxis", 0.9, 0.5), -20);
        QCOMPARE(m_timeline->visibleSpan(), (Span{0, 60}));
        wheel(pointIn("spectrogram", 0.5, 0.5), 200);
        QCOMPARE_LT(std::abs(m_timeline->visibleSpan().length() - 0.032), 1e-9);
    }

    void controlWheelZoomsFrequencies()
    {
        QSignalSpy changed(m_timeline.get(), &Timeline::displayChanged);
        wheel(pointIn("spectrogram", 0.5, 0.5), 1, Qt::ControlModifier);
        const Band band = m_timeline->pictureRequest(PictureRole::View).scale.band;
        QVERIFY(std::abs(band.lowHz - 1600) < 20 && std::abs(band.highHz - 14400) < 20);
        QCOMPARE(m_timeline->pictureRequest(PictureRole::Overview).scale.band, (Band{0, 16000}));
        QCOMPARE(m_timeline->visibleSpan(), (Span{0, 60}));
        wheel(pointIn("spectrogram", 0.5, 0.1), -3, Qt::ControlModifier);
        QVERIFY(m_timeline->displaySettings().band.isEmpty());
        QCOMPARE(changed.size(), 2);
    }

    void dragSelectsAndClickClears()
    {
        drag(pointIn("spectrogram", 0.5, 0.25), pointIn("spectrogram", 0.25, 0.5));
        QVERIFY(isNear(*m_timeline->selectedSpan(), {15, 30}));
        QCOMPARE_LT(std::abs(m_timeline->selectedBand().lowHz - 8000), 60);
        QCOMPARE_LT(std::abs(m_timeline->selectedBand().highHz - 12000), 60);

        drag(pointIn("spectrogram", 0.5, 0.5), pointIn("spectrogram", 1.01, 0.51));
        QVERIFY(isNear(*m_timeline->selectedSpan(), {30, 60}));
        QVERIFY(m_timeline->selectedBand().isEmpty());

        click(pointIn("spectrogram", 0.1, 0.5));
        QVERIFY(!m_timeline->selectedSpan());
        QCOMPARE_LT(std::abs(m_timeline->cursorSeconds() - 6), 0.1);
    }

    void dragsPan()
    {
        m_timeline->showSpan({20, 30});
        drag(pointIn("lanes", 0.7, 0.5), pointIn("lanes", 0.5, 0.5));
        QVERIFY(isNear(m_timeline->visibleSpan(), {22, 32}));
        drag(pointIn("spectrogram", 0.5, 0.5), pointIn("spectrogram", 0.7, 0.5), Qt::MiddleButton);
        QVERIFY(isNear(m_timeline->visibleSpan(), {20, 30}));
        QVERIFY(!m_timeline->selectedSpan());
        QCOMPARE(m_timeline->cursorSeconds(), 0.0);
    }

    void overviewMovesAndResizesTheView()
    {
        m_timeline->showSpan({15, 30});
        drag(pointIn("overview", 0.3, 0.5), pointIn("overview", 0.55, 0.5));
        QVERIFY(isNear(m_timeline->visibleSpan(), {30, 45}));
        drag(pointIn("overview", 0.75, 0.5), pointIn("overview", 0.9, 0.5));
        QVERIFY(isNear(m_timeline->visibleSpan(), {30, 54}));
        click(pointIn("overview", 0.05, 0.5));
        QVERIFY(isNear(m_timeline->visibleSpan(), {0, 24}));
    }

    void keysNavigate()
    {
        press(Qt::Key_Plus);
        QCOMPARE(m_timeline->visibleSpan(), (Span{15, 45}));
        press(Qt::Key_Right);
        QCOMPARE(m_timeline->visibleSpan(), (Span{22.5, 52.5}));
        press(Qt::Key_End);
        QCOMPARE(m_timeline->visibleSpan(), (Span{30, 60}));
        press(Qt::Key_Up, Qt::ShiftModifier);
        press(Qt::Key_Up);
        QCOMPARE(m_timeline->displaySettings().band, (Band{6000, 14000}));
        press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(m_timeline->visibleSpan(), (Span{0, 60}));
        QVERIFY(m_timeline->displaySettings().band.isEmpty());
    }

    void keysSelect()
    {
        for (int i = 0; i < 5; ++i)
            press(Qt::Key_Right, Qt::ControlModifier);
        for (int i = 0; i < 10; ++i)
            press(Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(isNear(*m_timeline->selectedSpan(), {6, 18}));
        press(Qt::Key_Z);
        QVERIFY(isNear(m_timeline->visibleSpan(), {5.4, 18.6}));
        press(Qt::Key_Escape);
        QVERIFY(!m_timeline->selectedSpan());
        press(Qt::Key_Z);
        QVERIFY(isNear(m_timeline->visibleSpan(), {5.4, 18.6}));
    }

    void hoverTellsTimeFrequencyAndSpecies()
    {
        m_timeline->setLabelBoxes({{7, {0, 60}, {}, "Wide"}, {8, {25, 35}, {7000, 9000}, "Small"}});
        QSignalSpy hovered(m_timeline.get(), &Timeline::hovered);
        QSignalSpy left(m_timeline.get(), &Timeline::hoverLeft);
        QTest::mouseMove(m_timeline->windowHandle(), pointIn("spectrogram", 0.5, 0.5));
        QCOMPARE_LT(std::abs(hovered.last()[0].toDouble() - 30), 0.1);
        QCOMPARE_LT(std::abs(hovered.last()[1].toDouble() - 8000), 60);
        QCOMPARE(hovered.last()[2], 8);

        QTest::mouseMove(m_timeline->windowHandle(), pointIn("lanes", 0.5, 0.6));
        QVERIFY(std::isnan(hovered.last()[1].toDouble()));
        QCOMPARE(hovered.last()[2], 102);
        left.clear();
        QTest::mouseMove(m_timeline->windowHandle(), pointIn("lanes", -0.1, 0.6));
        QCOMPARE(left.size(), 1);
    }

    void clicksChoosePinAndPlay()
    {
        QSignalSpy chosen(m_timeline.get(), &Timeline::speciesClicked);
        QSignalSpy pinned(m_timeline.get(), &Timeline::pinToggled);
        QSignalSpy played(m_timeline.get(), &Timeline::playRequested);
        QTest::mouseDClick(m_timeline->windowHandle(), Qt::LeftButton, {}, pointIn("lanes", -0.1, 0.3));
        QCOMPARE(chosen.last()[0], 101);
        QCOMPARE(pinned.size(), 1);
        QVERIFY(played.isEmpty());
        QTest::mouseDClick(m_timeline->windowHandle(), Qt::LeftButton, {}, pointIn("spectrogram", 0.5, 0.3));
        QCOMPARE(played.size(), 1);
        QCOMPARE(played[0][0], m_timeline->cursorSeconds());
        QCOMPARE_LT(std::abs(m_timeline->cursorSeconds() - 30), 0.1);
    }

    void sliderStepRedrawsOneLane()
    {
        const QImage before = m_timeline->grab().toImage();
        QApplication::processEvents();
        test::PaintCounter spectrogramPaints(strip("spectrogram"));
        m_lanes->traced.clear();
        m_lanes->scores[2] = 0.9;
        emit m_lanes->scoresChanged(2);
        QTRY_COMPARE(m_lanes->traced, std::set{2});
        QCOMPARE(spectrogramPaints.count, 0);

        const QImage stepped = m_timeline->grab().toImage();
        emit m_lanes->changed();
        QVERIFY(stepped != before);
        QCOMPARE(m_timeline->grab().toImage(), stepped);
    }

    void playheadPlotsNothingAndTurnsThePage()
    {
        m_timeline->showSpan({0, 10});
        const QPoint middle = pointIn("lanes", 0.5, 0.1);
        QCOMPARE(colourAt(middle), Theme::current().window.rgb());
        m_lanes->traced.clear();
        m_timeline->setPlayhead(5.001);
        QCOMPARE(colourAt(middle), QColor(Qt::white).rgb());
        QVERIFY(m_lanes->traced.empty());

        m_timeline->setPlayhead(10.1);
        QVERIFY(m_timeline->visibleSpan().contains(10.1) && m_timeline->visibleSpan().contains(19));
        m_timeline->showSpan({40, 50});
        m_timeline->setPlayhead(10.2);
        QCOMPARE(m_timeline->visibleSpan(), (Span{40, 50}));
    }

    void drawsOnlyVisibleLanes()
    {
        m_lanes->lanes = 11000;
        emit m_lanes->changed();
        m_timeline->revealSpecies(10999);
        m_lanes->traced.clear();
        m_timeline->grab();
        QCOMPARE(*m_lanes->traced.rbegin(), 10999);
        QCOMPARE_GT(*m_lanes->traced.begin(), 10980);

        wheel(pointIn("lanes", -0.1, 0.5), 100);
        m_lanes->traced.clear();
        m_timeline->grab();
        QCOMPARE(*m_lanes->traced.rbegin(), 10899);
    }

    void heatMapKeepsOneSpeciesAmongThousands()
    {
        m_timeline->setHeatMapShown(true);
        const auto brightLines = [this] {
            const QImage image = strip("heatMap")->grab().toImage();
            int count = 0;
            for (int y = 0; y < image.height(); ++y)
                count += image.pixel(image.width() / 2, y) == coloursOf(ColourMap::Viridis).last();
            return qRound(count / image.devicePixelRatio());
        };
        QCOMPARE(brightLines(), 0);
        for (const int position : {0, 7777, 10999}) {
            m_lanes->scores[position] = 1;
            emit m_lanes->scoresChanged(position);
        }
        m_lanes->traced.clear();
        QCOMPARE(brightLines(), 3);
        QCOMPARE_LT(m_lanes->traced.size(), 300u);
    }

    void whatIsThereTakesTheRoom()
    {
        m_timeline->setRecording(60, 0, 0);
        QCOMPARE_GT(strip("lanes")->height(), 450);
        QVERIFY(m_timeline->pictureRequest(PictureRole::View).isEmpty());
        m_timeline->setRecording(60, 32000, 1);
        m_timeline->setLaneModel(nullptr);
        QCOMPARE_GT(strip("spectrogram")->height(), 450);
        QVERIFY(!strip("lanes")->isVisible());
    }

    void dividerSharesTheHeight()
    {
        const int before = strip("spectrogram")->height();
        const QPoint grip = strip("divider")->geometry().center();
        drag(grip, grip - QPoint(0, 100));
        QCOMPARE_LE(std::abs(strip("spectrogram")->height() - (before - 100)), 2);
    }

    void exportsImagesAndPdf()
    {
        m_lanes->scores[0] = 1;
        emit m_lanes->scoresChanged(0);
        QImage image(m_timeline->size() * 2, QImage::Format_RGB32);
        QVERIFY(m_timeline->paintView(image));
        for (const QPoint point : {pointIn("lanes", 0.5, 0.15), pointIn("lanes", 0.5, 0.3), QPoint(2, 2)})
            QCOMPARE(image.pixel(point * 2), colourAt(point));

        const test::Scratch scratch;
        {
            QPdfWriter writer(scratch.path("view.pdf"));
            QVERIFY(m_timeline->paintView(writer));
        }
        QVERIFY(scratch.read("view.pdf").contains("/FontDescriptor"));
        QVERIFY(!scratch.read("view.pdf").contains("/Subtype /Image"));
    }

    void followsTheTheme()
    {
        const QPoint well = pointIn("lanes", 0.5, 0.05);
        const QRgb dark = colourAt(well);
        Theme::apply(Theme::Choice::Light);
        QApplication::processEvents();
        const QRgb light = colourAt(well);
        Theme::apply(Theme::Choice::Dark);
        QCOMPARE_LT(qGray(dark), 60);
        QCOMPARE_GT(qGray(light), 200);
    }

    void controlsEditAndFollowTheDisplay()
    {
        SpectrogramControls controls;
        controls.control(*m_timeline);
        QHash<QString, QWidget*> editors;
        for (auto* editor : controls.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            QVERIFY(qobject_cast<QLabel*>(editor) || !editor->toolTip().isEmpty());
            editors[editor->accessibleName()] = editor;
        }
        for (const auto* name : {"Axis", "FFT size", "Channel", "Colours", "Highest frequency"})
            QTest::keyClick(editors[name], Qt::Key_Down);
        QTest::keyClick(editors["Brightness"], Qt::Key_End);
        const auto settings = m_timeline->displaySettings();
        QCOMPARE_LT(settings.band.highHz, 16000);
        QCOMPARE(settings,
                 (DisplaySettings{FrequencyAxis::Log, 64, settings.band, 60, 50, true, ColourMap::Viridis, 0}));

        press(Qt::Key_0);
        QCOMPARE(qobject_cast<QDoubleSpinBox*>(editors["Highest frequency"])->value(), 16.0);
        QTest::mouseClick(editors["Reset"], Qt::LeftButton);
        QCOMPARE(m_timeline->displaySettings(), DisplaySettings());
    }
};

CALLTUNE_TEST(TimelineTest)
#include "timeline_test.moc"

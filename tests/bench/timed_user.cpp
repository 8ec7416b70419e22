#include "tests/bench/timed_user.h"

#include "tests/gui/paint_counter.h"
#include "widgets/common/panel_tabs.h"
#include "widgets/review/clip_view.h"
#include "widgets/timeline/timeline.h"

#include <QMenuBar>
#include <QScrollBar>

namespace calltune::bench {
namespace {

void sendMove(QWidget& widget, QPointF point, Qt::MouseButtons buttons)
{
    QMouseEvent move(QEvent::MouseMove, point, widget.mapToGlobal(point), Qt::NoButton, buttons, {});
    QApplication::sendEvent(&widget, &move);
}

void sendWheel(QWidget& widget, int delta)
{
    const QPointF point(0.6 * widget.width(), 0.5 * widget.height());
    QWheelEvent wheel(point, widget.mapToGlobal(point), {}, {0, delta}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &wheel);
}

void collectActions(const QWidget& menu, QList<QPointer<QAction>>& actions)
{
    for (QAction* action : menu.actions()) {
        if (action->menu() != nullptr)
            collectActions(*action->menu(), actions);
        else if (!action->objectName().isEmpty())
            actions << action;
    }
}

} // namespace

void TimedUser::startOpening(const Opening& opening)
{
    meter.handle([&] { window.projects().open(opening); });
}

double TimedUser::timeUntilIdle(const std::function<void()>& input)
{
    return millisecondsOf([&] {
        meter.handle(input);
        int quietPasses = 0;
        Meter::waitUntil([&] { return (quietPasses = window.context().activity.isIdle() ? quietPasses + 1 : 0) > 1; });
    });
}

void TimedUser::timeOpening(const Inputs& inputs)
{
    meter.takeLongestHold();
    meter.report("From opening to everything drawn", timeUntilIdle([&] { startOpening({inputs}); }));
    meter.report("The longest hold of the window meanwhile", meter.takeLongestHold(), "ms", holdMilliseconds);
    if (document().isEmpty())
        qFatal("The inputs did not open: %s", qPrintable(message().text));
}

void TimedUser::timeDrags(const QString& view)
{
    const test::PaintCounter paints(sliders().viewport());
    const int count = sliders().model()->rowCount();
    const auto isStale = [&](const QModelIndex& index) {
        return !slider(index.row()).curve || slider(index.row()).isCurveStale;
    };
    std::vector<double> steps;
    std::vector<double> curves;
    double hold = 0;
    for (const int row : {0, 1, 5, count / 4, count / 2, count - 1}) {
        meter.takeLongestHold();
        timeUntilIdle([&] { grab(row); });
        const int before = paints.count;
        const std::vector<double> frames =
            meter.frames(40, [&](int frame) { moveTo(row, std::pow(10, (std::abs(frame - 16) - 15.5) / 14)); });
        if (paints.count - before < std::ssize(frames) - 1)
            qFatal("A step was not painted");
        steps.insert(steps.end(), frames.begin(), frames.end());
        curves.push_back(millisecondsOf([&] {
            meter.handle([&] { letGo(); });
            Meter::waitUntil([&] { return std::ranges::none_of(sliders().visibleRows(), isStale); });
        }));
        timeUntilIdle([] {});
        hold = std::max(hold, meter.takeLongestHold());
    }
    meter.reportFrames(view + ", a slider step", steps);
    meter.report(
        QString("%1, curves after a release: median %2 ms, slowest").arg(view).arg(qRound(percentile(curves, 0.5))),
        percentile(curves, 1), "ms", 100);
    meter.report(view + ", the longest hold from press to rest", hold, "ms", holdMilliseconds);
}

void TimedUser::timeDragsInEveryTab()
{
    for (QAction* action :
         find<PanelTabs>().showActions() + QList{&find<QAction>("lossCharts"), &find<QAction>("shiftCharts")}) {
        if (!action->isVisible())
            continue;
        meter.report(action->text() + ", until first drawn", timeUntilIdle([&] { action->trigger(); }));
        timeDrags(action->text());
    }
    timeUntilIdle([&] { find<PanelTabs>().showActions().front()->trigger(); });
}

void TimedUser::timeKnobDrag()
{
    const FactorView& knobs = find<FactorView>("knobs");
    const double factor = knobs.model()->index(0, 0).data(FactorRow::role).value<FactorRow>().factor;
    const QPoint start = knobs.sliderPoint(0, factor);
    meter.takeLongestHold();
    timeUntilIdle([&] { QTest::mousePress(knobs.viewport(), Qt::LeftButton, {}, start); });
    meter.reportFrames("A slider step", meter.frames(100, [&](int frame) {
        sendMove(*knobs.viewport(), start + QPoint(std::abs(frame - 50) - 20, 0), Qt::LeftButton);
    }));
    meter.report("From the release to everything drawn",
                 timeUntilIdle([&] { QTest::mouseRelease(knobs.viewport(), Qt::LeftButton); }));
    meter.report("The longest hold from press to rest", meter.takeLongestHold(), "ms", holdMilliseconds);
}

QWidget& TimedUser::timelineStrip() const
{
    for (const char* name : {"heatMap", "lanes"}) {
        if (auto& strip = find<QWidget>(name); strip.isVisible())
            return strip;
    }
    return find<QWidget>("spectrogram");
}

void TimedUser::timeHovering(const QString& view)
{
    QWidget& strip = timelineStrip();
    meter.reportFrames(view + ", hovering", meter.frames(100, [&](int frame) {
        sendMove(strip, {strip.width() * (0.3 + frame / 160.0), 20}, Qt::NoButton);
    }));
}

void TimedUser::timePanAndZoom(const QString& view)
{
    QWidget& strip = timelineStrip();
    const Timeline& timeline = find<Timeline>();
    const double whole = timeline.visibleSpan().length();
    std::vector<double> all;
    const auto add = [&](const std::vector<double>& frames) { all.insert(all.end(), frames.begin(), frames.end()); };
    // Down to a few seconds and back, with a pan at each tenfold.
    int zoomFrames = 0;
    while (timeline.visibleSpan().length() > std::min(20.0, whole / 2)) {
        const double from = timeline.visibleSpan().length();
        for (; timeline.visibleSpan().length() > from / 10; ++zoomFrames)
            add(meter.frames(1, [&](int) { sendWheel(strip, 60); }));
        const QPoint start(strip.width() * 9 / 10, 20);
        QTest::mousePress(&strip, Qt::LeftButton, {}, start);
        add(meter.frames(50, [&](int frame) { sendMove(strip, start - QPoint(10 * frame + 10, 0), Qt::LeftButton); }));
        QTest::mouseRelease(&strip, Qt::LeftButton);
    }
    add(meter.frames(zoomFrames, [&](int) { sendWheel(strip, -60); }));
    meter.reportFrames(view + ", pan and zoom", all);
    timeUntilIdle([] {});
}

void TimedUser::timeScrolling(const QString& what, QAbstractScrollArea& list)
{
    // By the wheel, and then by the handle from end to end.
    QScrollBar& bar = *list.verticalScrollBar();
    bar.setValue(0);
    meter.reportFrames("Scrolling " + what, meter.frames(200, [&](int frame) {
        if (frame < 100)
            sendWheel(*list.viewport(), -120);
        else
            bar.setValue(int(qint64(bar.maximum()) * (frame - 99) / 100));
    }));
    timeUntilIdle([&] { bar.setValue(0); });
}

void TimedUser::timeNextRecording()
{
    std::vector<double> times;
    for (int step = 0; step < 10; ++step) {
        const QString before = document().view().recording;
        times.push_back(timeUntilIdle([&] { trigger(step < 5 ? "nextRecording" : "previousRecording"); }));
        if (document().view().recording == before)
            qFatal("There was no next recording");
    }
    meter.report(QString("Next recording, all drawn: median %1 ms, slowest").arg(qRound(percentile(times, 0.5))),
                 percentile(times, 1), "ms", 50);
}

void TimedUser::timeNextClip()
{
    timeUntilIdle([&] { trigger("showReview"); });
    const ShownClip& clip = find<ClipView>().clip();
    std::vector<double> times;
    meter.takeLongestHold();
    for (int verdict = 0; verdict < 10; ++verdict) {
        const QDeadlineTimer next(500);
        const QString before = clip.caption;
        times.push_back(millisecondsOf([&] {
            meter.handle([&] { trigger(verdict % 2 == 0 ? "judgeRight" : "judgeWrong"); });
            Meter::waitUntil([&] {
                return next.hasExpired() ||
                       (clip.caption != before && !(clip.picture.isNull() && clip.emptyText.isEmpty()));
            });
        }));
        Meter::waitUntil([&] { return next.hasExpired(); });
    }
    meter.report(QString("Next review clip: median %1 ms, slowest").arg(qRound(percentile(times, 0.5))),
                 percentile(times, 1), "ms", 50);
    meter.report("The longest hold of the window meanwhile", meter.takeLongestHold(), "ms", holdMilliseconds);
    timeUntilIdle([] {});
}

void TimedUser::timeEveryAction()
{
    QList<QPointer<QAction>> actions;
    // Those of the first menu open, save and quit, and the last has only help.
    const QList<QAction*> menus = window.menuBar()->actions();
    for (const QAction* menu : menus.mid(1, menus.size() - 2)) {
        if (menu->text() != "&Play")
            collectActions(*menu->menu(), actions);
    }
    actions << &find<QAction>("exportScores") << &find<QAction>("showInputs");
    QTimer dismiss;
    QObject::connect(&dismiss, &QTimer::timeout, [] {
        for (QWidget* open : {QApplication::activeModalWidget(), QApplication::activePopupWidget()}) {
            if (open != nullptr)
                open->close();
        }
    });
    dismiss.start(5);
    double longest = 0;
    int triggered = 0;
    for (const QPointer<QAction>& action : std::as_const(actions)) {
        if (action.isNull() || !action->isEnabled() || !action->isVisible())
            continue;
        const QString name = action->objectName();
        meter.takeLongestHold();
        // A fit is watched for a while, and then cancelled.
        QTimer patience;
        QObject::connect(&patience, &QTimer::timeout,
                         [&] { meter.handle([&] { window.context().activity.cancel(); }); });
        patience.start(1000);
        const double taken = timeUntilIdle([&] { action->trigger(); });
        const double hold = meter.takeLongestHold();
        if (hold > holdMilliseconds || taken > 3000)
            meter.report(QString("%1 takes %2 ms, and holds the window for").arg(name).arg(qRound(taken)), hold);
        longest = std::max(longest, hold);
        ++triggered;
    }
    meter.report(QString("The longest hold by any of %1 menu entries").arg(triggered), longest, "ms", holdMilliseconds);
}

} // namespace calltune::bench

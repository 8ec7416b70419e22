#pragma once

#include "tests/bench/meter.h"
#include "tests/gui/window_driver.h"

namespace calltune::bench {

/// Works a real window of 1500 by 940, with every dock open, and reports how long it takes.
class TimedUser : public test::WindowDriver
{
public:
    TimedUser() { window.resize(1500, 940); }

    Meter& meter = Meter::the();

    /// Opens the inputs as the program's arguments would, without waiting.
    void startOpening(const Opening& opening);
    /// The time until nothing is left to compute or draw.
    double timeUntilIdle(const std::function<void()>& input);
    void timeOpening(const Inputs& inputs);

    /// Drags the commonest species' sliders, which cost the most, and some others. Reports the frames, and the time
    /// from a release until the visible response curves are current.
    void timeDrags(const QString& view);
    /// Likewise with each tab, and each page of charts, in view.
    void timeDragsInEveryTab();
    /// Of the first slider of a task with no audio.
    void timeKnobDrag();
    void timeHovering(const QString& view);
    void timePanAndZoom(const QString& view);
    void timeScrolling(const QString& what, QAbstractScrollArea& list);
    void timeNextRecording();
    /// From a verdict's key to the next clip's picture, at two verdicts a second.
    void timeNextClip();
    /// Triggers each entry of the menus, closing any dialog at once, and reports what holds the window longest.
    void timeEveryAction();

private:
    /// The lanes or the heat map, or else the spectrogram.
    QWidget& timelineStrip() const;
};

} // namespace calltune::bench

#pragma once

#include "widgets/timeline/timeline_state.h"

#include <qcustomplot.h>

namespace calltune {

/// One horizontal band of the timeline: a plot whose x axis is in seconds, between margins that all strips share.
/// Each strip has its own buffer, so a change in one costs the others nothing. By default a drag pans, the wheel
/// zooms, a click sets the cursor and a double click asks to play.
class Strip : public QCustomPlot
{
public:
    /// Where the time axis runs, in widget coordinates.
    QRect plotRect() const;
    double xOf(double seconds) const;
    double secondsAt(double x) const;

    /// Draws everything afresh on another device, with the painter's origin at the top left.
    void paintOn(QCPPainter& painter);

protected:
    explicit Strip(TimelineState& state);

    TimelineState& state() const { return m_state; }
    /// Sized in pixels, so that it scales with everything else in an export.
    QFont scaledFont(double factor = 1) const;

    /// Has the strip drawn again before it next shows: all of it, or only what `drawContent` puts in `part`.
    void invalidate();
    void invalidate(const QRect& part);

    /// What the x axis spans.
    virtual Span shownSpan() const { return m_state.span(); }
    /// Brings the axes up to date before they are drawn.
    virtual void prepareAxes() {}
    /// Needs to cover only `part`, which has been cleared.
    virtual void drawContent(QPainter& painter, const QRect& part) = 0;
    /// In place of content: one quiet line in the middle.
    void drawNotice(QPainter& painter, const QString& text) const;

    struct Drag {
        QPointF start;
        QPointF previous;
        QPointF position;
        Qt::MouseButton button = Qt::NoButton;
        Qt::KeyboardModifiers modifiers;
    };
    virtual void dragged(const Drag& drag);
    virtual void dragEnded() {}
    virtual void clicked(QPointF position);
    virtual void doubleClicked(QPointF position);
    /// `notches` are positive away from the user.
    virtual void wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers);
    virtual double hzAt(QPointF) const { return qQNaN(); }
    virtual int classAt(QPointF) const { return -1; }

    bool isInLeftMargin(QPointF position) const { return position.x() < plotRect().left(); }
    /// What a turn of the wheel multiplies a range by.
    static double zoomFactor(double notches) { return std::pow(0.8, notches); }

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    class Content;

    void prepare();
    void redrawPart(const QRect& part);

    TimelineState& m_state;
    bool m_stale = true;
    QRegion m_staleParts;
    std::optional<Drag> m_press;
    bool m_dragging = false;
};

} // namespace calltune

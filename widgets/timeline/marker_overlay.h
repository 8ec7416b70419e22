#pragma once

#include <QWidget>

#include <array>
#include <optional>

namespace calltune {

class SpectrogramStrip;
class Strip;
class TimelineState;

/// The selection, the cursor and the playhead, on a clear sheet over the strips. Moving one repaints a few columns of
/// pixels from the strips' buffers, and plots nothing.
class MarkerOverlay : public QWidget
{
public:
    /// The strips are inside `parent`, which this widget is to cover.
    MarkerOverlay(const TimelineState& state, const Strip& overview, const SpectrogramStrip& spectrogram,
                  const Strip& timeAxis, QWidget* parent);

    void drawMarkers(QPainter& painter) const;

private:
    void paintEvent(QPaintEvent* event) override;
    void drawSelection(QPainter& painter) const;

    /// From the top of the spectrogram down to the time axis.
    QRect markedRect() const;
    /// Where a moment is marked on the strips, and on the overview. Empty where it is not.
    std::array<QRect, 2> linesAt(std::optional<double> seconds) const;
    QRegion regionAt(std::optional<double> seconds) const;

    const TimelineState& m_state;
    const Strip& m_overview;
    const SpectrogramStrip& m_spectrogram;
    const Strip& m_timeAxis;
    QRegion m_cursorRegion; ///< As last painted, like the next.
    QRegion m_playheadRegion;
};

} // namespace calltune

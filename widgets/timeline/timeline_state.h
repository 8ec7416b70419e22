#pragma once

#include "core/spectrogram/display_settings.h"

#include <QDateTime>
#include <QObject>

#include <optional>

namespace calltune {

/// What the strips of one timeline share, and the one place where their user's intent arrives.
class TimelineState : public QObject
{
    Q_OBJECT

public:
    struct Recording {
        double seconds = 0;
        int sampleRate = 0; ///< 0 without audio.
        int channels = 0;
        std::optional<QDateTime> clock;
    };
    struct Selection {
        Span span;
        Band band;

        bool operator==(const Selection&) const = default;
    };

    const Recording& recording() const { return m_recording; }
    bool hasAudio() const { return m_recording.sampleRate > 0 && m_recording.seconds > 0; }
    /// Never empty, even with no recording.
    Span whole() const { return {0, m_recording.seconds > 0 ? m_recording.seconds : 1}; }
    void setRecording(const Recording& recording);

    Span span() const { return m_span; }
    void setSpan(Span span);
    /// Multiplies the span's length by `factor`, and keeps `anchorSeconds` in its place.
    void zoomTime(double factor, double anchorSeconds);
    void panTime(double seconds);

    const DisplaySettings& display() const { return m_display; }
    void setDisplay(const DisplaySettings& display);

    /// The visible frequencies. Positions below are on this scale.
    FrequencyScale scale() const;
    FrequencyScale wholeScale() const;
    void setBand(Band band);
    void zoomFrequency(double factor, double anchorPosition);
    void panFrequency(double positions);

    double cursor() const { return m_cursor; }
    void setCursor(double seconds);
    std::optional<Selection> selection() const { return m_selection; }
    void setSelection(std::optional<Selection> selection);
    std::optional<double> playhead() const { return m_playhead; }
    void setPlayhead(std::optional<double> seconds);

signals:
    void recordingChanged(double seconds, int sampleRate, int channels);
    void spanChanged();
    void displayChanged(const calltune::DisplaySettings& display);
    void cursorMoved(double seconds);
    void selectionChanged();
    void playheadMoved();

    void hovered(double seconds, double hz, int classIndex);
    void hoverLeft();
    void speciesClicked(int classIndex);
    void pinToggled(int classIndex);
    void playRequested(double seconds);
    void menuRequested(QPoint globalPosition);
    void segmentDragged(int classIndex, std::optional<calltune::Span> from, calltune::Span to);

private:
    double heldLength(double seconds) const;
    void showPositions(double low, double high);

    Recording m_recording;
    Span m_span{0, 1};
    DisplaySettings m_display;
    double m_cursor = 0;
    std::optional<Selection> m_selection;
    std::optional<double> m_playhead;
};

} // namespace calltune

#include "widgets/timeline/timeline_state.h"

#include <cmath>

namespace calltune {

void TimelineState::setRecording(const Recording& recording)
{
    m_recording = recording;
    m_span = whole();
    setPlayhead({});
    setSelection({});
    setCursor(0);
    emit recordingChanged(recording.seconds, recording.sampleRate, recording.channels);
    emit spanChanged();
}

double TimelineState::heldLength(double seconds) const
{
    const double shortest = hasAudio() ? 1024.0 / m_recording.sampleRate : 0.1;
    return std::min(std::max(seconds, shortest), whole().end);
}

void TimelineState::setSpan(Span span)
{
    if (!std::isfinite(span.length()))
        return;
    if (const double length = heldLength(span.length()); length != span.length())
        span = {span.centre() - length / 2, span.centre() + length / 2};
    if (span.end > whole().end)
        span = {whole().end - span.length(), whole().end};
    if (span.start < 0)
        span = {0, heldLength(span.length())};
    if (std::exchange(m_span, span) != span)
        emit spanChanged();
}

void TimelineState::zoomTime(double factor, double anchorSeconds)
{
    const double length = heldLength(m_span.length() * factor);
    const double start = anchorSeconds - (anchorSeconds - m_span.start) * length / m_span.length();
    setSpan({start, start + length});
}

void TimelineState::panTime(double seconds)
{
    setSpan({m_span.start + seconds, m_span.end + seconds});
}

void TimelineState::setDisplay(const DisplaySettings& display)
{
    if (std::exchange(m_display, display) != display)
        emit displayChanged(m_display);
}

FrequencyScale TimelineState::scale() const
{
    return hasAudio() ? m_display.scaleFor(m_recording.sampleRate) : FrequencyScale();
}

FrequencyScale TimelineState::wholeScale() const
{
    return hasAudio() ? FrequencyScale::whole(scale().axis, m_recording.sampleRate) : FrequencyScale();
}

void TimelineState::setBand(Band band)
{
    auto display = m_display;
    display.band = band;
    setDisplay(display);
}

void TimelineState::zoomFrequency(double factor, double anchorPosition)
{
    constexpr double narrowestShare = 0.01;
    const double share = wholeScale().positionOf(scale().band.highHz) - wholeScale().positionOf(scale().band.lowHz);
    factor = std::max(factor, std::min(1.0, narrowestShare / share));
    showPositions(anchorPosition * (1 - factor), anchorPosition * (1 - factor) + factor);
}

void TimelineState::panFrequency(double positions)
{
    showPositions(positions, 1 + positions);
}

void TimelineState::showPositions(double low, double high)
{
    if (!hasAudio())
        return;
    const auto visible = scale();
    const double bottom = visible.positionOf(wholeScale().band.lowHz);
    const double top = visible.positionOf(wholeScale().band.highHz);
    const double height = high - low;
    if (height >= (top - bottom) * 0.999) {
        setBand({});
        return;
    }
    low = std::clamp(low, bottom, top - height);
    setBand({std::max(0.0, visible.hzAt(low)), visible.hzAt(low + height)});
}

void TimelineState::setCursor(double seconds)
{
    seconds = std::clamp(seconds, 0.0, whole().end);
    if (std::exchange(m_cursor, seconds) != seconds)
        emit cursorMoved(seconds);
}

void TimelineState::setSelection(std::optional<Selection> selection)
{
    if (selection) {
        selection->span = {std::max(selection->span.start, 0.0), std::min(selection->span.end, whole().end)};
        if (selection->span.length() <= 0)
            selection.reset();
    }
    if (std::exchange(m_selection, selection) != selection)
        emit selectionChanged();
}

void TimelineState::setPlayhead(std::optional<double> seconds)
{
    const auto before = std::exchange(m_playhead, seconds);
    if (before == seconds)
        return;
    const bool wasFollowed = !before || m_span.contains(*before);
    if (seconds && wasFollowed && !m_span.contains(*seconds))
        panTime(*seconds - m_span.length() / 50 - m_span.start);
    emit playheadMoved();
}

} // namespace calltune

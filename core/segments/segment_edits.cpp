#include "core/segments/segment_edits.h"

#include "core/base/error.h"

namespace calltune {

SegmentEditor::SegmentEditor(QString className, std::vector<Segment> segments)
    : m_className(std::move(className)), m_segments(std::move(segments))
{
}

const Segment* SegmentEditor::at(double seconds) const
{
    const auto found = std::ranges::find_if(m_segments, [&](const Segment& s) { return s.span.contains(seconds); });
    return found == m_segments.end() ? nullptr : &*found;
}

const Segment* SegmentEditor::mostOf(Span span) const
{
    const auto found = std::ranges::max_element(m_segments, {}, [&](const Segment& s) { return s.span.overlap(span); });
    return found != m_segments.end() && spansMeet(found->span, span) ? &*found : nullptr;
}

const Segment& SegmentEditor::require(Span span) const
{
    const Segment* segment = mostOf(span);
    if (segment == nullptr || segment->state == Presence::Absent)
        throw Error("There is no present or uncertain segment of this species here.");
    return *segment;
}

QList<Annotation> SegmentEditor::stated(Span span, Band band, Presence state) const
{
    span = {tidySeconds(std::max(0.0, span.start)), tidySeconds(span.end)};
    if (span.length() <= 0)
        throw Error("A segment needs a length.");
    return {{.className = m_className, .span = span, .presence = state, .band = band}};
}

QList<Annotation> SegmentEditor::relabelled(Span span, Band band, const QString& otherClass) const
{
    QList<Annotation> edits = mostOf(span) != nullptr ? stated(span, band, Presence::Absent) : QList<Annotation>();
    edits << stated(span, band, Presence::Present);
    edits.back().className = otherClass;
    return edits;
}

QList<Annotation> SegmentEditor::split(Span span, double seconds) const
{
    const Segment& whole = require(span);
    if (seconds <= whole.span.start + timeTolerance || seconds >= whole.span.end - timeTolerance)
        seconds = whole.span.centre();
    return stated({whole.span.start, seconds}, whole.band, whole.state) +
           stated({seconds, whole.span.end}, whole.band, whole.state);
}

QList<Annotation> SegmentEditor::merged(Span span) const
{
    std::vector<Segment> parts;
    std::ranges::copy_if(m_segments, std::back_inserter(parts),
                         [&](const Segment& s) { return s.state != Presence::Absent && spansMeet(s.span, span); });
    if (parts.size() < 2) {
        const Segment& first = require(span);
        const auto next = std::ranges::find_if(
            m_segments, [&](const Segment& s) { return s.state == first.state && s.span.start > first.span.start; });
        if (next == m_segments.end())
            throw Error(
                QString("No later %1 segment of this species is there to merge with.").arg(stateName(first.state)));
        parts = {first, *next};
    }
    Band band = parts.front().band;
    for (const Segment& part : parts) {
        band = band.isEmpty() || part.band.isEmpty()
                   ? Band()
                   : Band{std::min(band.lowHz, part.band.lowHz), std::max(band.highHz, part.band.highHz)};
    }
    const bool isPresent = std::ranges::count(parts, Presence::Present, &Segment::state) > 0;
    return stated({parts.front().span.start, parts.back().span.end}, band,
                  isPresent ? Presence::Present : Presence::Unknown);
}

QList<Annotation> SegmentEditor::resized(Span from, Span to) const
{
    const Segment& segment = require(from);
    QList<Annotation> edits;
    for (const Span lost : spansWithout({segment.span}, {to}))
        edits << stated(lost, segment.band, Presence::Absent);
    return edits << stated(to, segment.band, segment.state);
}

QList<Annotation> SegmentEditor::reverted(QList<Annotation> annotations, Span span) const
{
    if (annotations.removeIf([&](const Annotation& said) {
            return !said.isVerdict() && said.className == m_className && spansMeet(said.span, span);
        }) == 0)
        throw Error("There is no edit of this species here.");
    return annotations;
}

} // namespace calltune

#include "widgets/timeline/segment_bar.h"

#include "widgets/theme/theme.h"

#include <QPainter>

namespace calltune {
namespace {

constexpr double reachPixels = 5;

std::span<const LaneSegment> segmentsReaching(std::span<const LaneSegment> segments, Span range)
{
    return {std::ranges::partition_point(segments, [&](const LaneSegment& s) { return s.span.end < range.start; }),
            std::ranges::partition_point(segments, [&](const LaneSegment& s) { return s.span.start <= range.end; })};
}

} // namespace

double SegmentBar::xOf(double seconds) const
{
    return rect.left() + std::clamp((seconds - shown.start) / shown.length(), -0.1, 1.1) * rect.width();
}

void SegmentBar::draw(QPainter& painter, const QColor& colour) const
{
    const Theme& theme = Theme::current();
    // Present ones last, so that zoomed out they are never hidden.
    for (const auto state : {LaneSegment::RuledOut, LaneSegment::Uncertain, LaneSegment::Present}) {
        int drawnTo = std::numeric_limits<int>::min();
        for (const LaneSegment& segment : segmentsReaching(segments, shown)) {
            if (segment.state != state)
                continue;
            const int left = qRound(xOf(segment.span.start));
            const int right = std::max(left + 1, qRound(xOf(segment.span.end)));
            if (right <= drawnTo && !segment.isEdited)
                continue;
            const QRect part(left, rect.top(), (drawnTo = right) - left, rect.height());
            if (state == LaneSegment::RuledOut)
                painter.fillRect(QRect(left, part.center().y(), part.width(), 2), theme.faintText);
            else
                painter.fillRect(part, withOpacity(colour, state == LaneSegment::Present ? 1 : 0.3));
            if (segment.isEdited) {
                painter.setPen(state == LaneSegment::RuledOut ? theme.faintText : theme.text);
                painter.drawRect(part.adjusted(0, 0, -1, -1));
            }
        }
    }
}

const LaneSegment* SegmentBar::segmentAt(double x) const
{
    const std::span near = segmentsReaching(segments, {secondsAt(x - reachPixels), secondsAt(x + reachPixels)});
    const double seconds = secondsAt(x);
    const auto nearest =
        std::ranges::max_element(near, {}, [&](const LaneSegment& s) { return s.span.overlap({seconds, seconds}); });
    return nearest == near.end() ? nullptr : &*nearest;
}

std::optional<SegmentBar::Grip> SegmentBar::gripAt(double x) const
{
    std::optional<Grip> grip;
    double best = std::numeric_limits<double>::infinity();
    for (const LaneSegment& segment :
         segmentsReaching(segments, {secondsAt(x - reachPixels), secondsAt(x + reachPixels)})) {
        const Span span = segment.span;
        for (const auto& [edge, anchor] : {std::pair(span.start, span.end), std::pair(span.end, span.start)}) {
            // An edge that a present segment shares with an uncertain one is the present one's.
            const double distance = std::abs(xOf(edge) - x);
            const double rank = distance + (segment.state == LaneSegment::Present ? 0 : reachPixels);
            if (segment.state != LaneSegment::RuledOut && distance <= reachPixels && rank < best) {
                best = rank;
                grip = {span, anchor};
            }
        }
    }
    const LaneSegment* under = segmentAt(x);
    if (!grip && (under == nullptr || under->state == LaneSegment::RuledOut))
        grip = {{}, secondsAt(x)};
    return grip;
}

} // namespace calltune

#pragma once

#include "core/segments/segmenter.h"

namespace calltune {

/// Works out the annotations that make a change to the segments of one class in one recording. A change that is not
/// possible throws Error, which says what it needs.
class SegmentEditor
{
public:
    SegmentEditor(QString className, std::vector<Segment> segments);

    const std::vector<Segment>& segments() const { return m_segments; }
    /// The one that holds this time; null if there is none.
    const Segment* at(double seconds) const;
    /// The one that shares the most with `span`; null if none shares any.
    const Segment* mostOf(Span span) const;

    QList<Annotation> stated(Span span, Band band, Presence state) const;
    /// Present for another class, and absent for this one if it has a segment there.
    QList<Annotation> relabelled(Span span, Band band, const QString& otherClass) const;
    /// At `seconds` if that lies inside the segment, otherwise in its middle.
    QList<Annotation> split(Span span, double seconds) const;
    /// The segments that reach into `span` as one; if there is only one, it and the next of its state.
    QList<Annotation> merged(Span span) const;
    /// What the segment gives up is absent.
    QList<Annotation> resized(Span from, Span to) const;

    /// A recording's annotations without the edits of this class that reach into `span`.
    QList<Annotation> reverted(QList<Annotation> annotations, Span span) const;

private:
    const Segment& require(Span span) const;

    QString m_className;
    std::vector<Segment> m_segments;
};

} // namespace calltune

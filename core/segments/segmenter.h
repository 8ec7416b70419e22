#pragma once

#include "core/segments/segment_rule.h"
#include "core/segments/span_set.h"
#include "core/table/annotations.h"
#include "core/table/score_table.h"

namespace calltune {

/// A stretch of one recording in which one class has one state.
struct Segment {
    enum class Origin : char { Rule, Verdict, Edit };

    int recording = 0;
    int classIndex = 0;
    Span span;
    /// Unknown is uncertain: masked in training. Absent is only what someone has ruled out.
    Presence state = Presence::Present;
    Origin origin = Origin::Rule;
    double peak = 0; ///< The highest calibrated probability in it.
    Band band;

    bool operator==(const Segment&) const = default;
};

/// "present", "absent" or "uncertain".
const char* stateName(Presence state);

/// All that pseudo-labels follow from. A copy is cheap, and is how it goes to another thread.
struct SegmentSource {
    ScoreTable table; ///< After the recipe.
    SegmentRule rule;
    Labels labels;      ///< As the user has corrected them.
    Labels givenLabels; ///< As the files have them.
    Annotations annotations;

    const QString& nameOf(int recording) const { return table.rows->recordings()[recording]; }
    /// Why the table has no pseudo-labels, or an empty string.
    QString problem() const;
    /// A warning if a detection list cannot show all that reaches the low threshold, or an empty string.
    QString floorNote() const;
};

/// The pseudo-labels of one class. The source must have no `problem`, and outlive this.
class ClassSegmenter
{
public:
    /// What the rule makes of the scores, before anyone's word.
    struct Ruling {
        SpanSet active;      ///< Present or uncertain.
        SpanSet confident;   ///< High enough to be present.
        bool allowed = true; ///< False if the clip's weak labels leave the class out, which makes all of it uncertain.

        SpanSet present() const { return allowed ? confident : SpanSet(); }
    };

    ClassSegmenter(const SegmentSource& source, int classIndex);

    const QString& className() const { return m_source.table.classes[m_classIndex]; }
    /// Ascending: the recordings in which a score reaches the low threshold.
    std::vector<int> activeRecordings() const;
    Ruling ruling(int recording) const;
    /// Ascending and not overlapping: the rule's segments, under partial labels, verdicts and edits.
    std::vector<Segment> segments(int recording) const;
    /// The same without their peaks, which take as long to find.
    std::vector<Segment> outlines(int recording) const;

    /// Whether a label speaks of one place, as an absence, a verdict or a box among partial labels does. The calls of
    /// full labels are what pseudo-labels are compared with, and stay out of them.
    static bool overrulesScores(const Label& label, const RecordingLabels& known);

    /// The highest probability of the rows that reach into `span`, leaving out those that lie within `others`.
    double peakIn(int recording, Span span, const SpanSet& others = {}) const;

private:
    bool isOwn(const Label& label) const { return label.classIndex == m_labelClass && m_labelClass >= 0; }
    bool isAllowedIn(const QString& recording) const;
    std::vector<Segment> outlinesOf(int recording, const SpanSet& active, const SpanSet& present) const;

    const SegmentSource& m_source;
    int m_classIndex;
    const ScoreColumn& m_column;
    qsizetype m_labelClass; ///< Among the given labels' classes, or -1.
    double m_lowCut;
    double m_highCut;
};

} // namespace calltune

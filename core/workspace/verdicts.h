#pragma once

#include "core/workspace/workspace.h"

namespace calltune {

/// No one can name a species from less, so a shorter window is heard with what lies around it.
constexpr double shortestClipSeconds = 2;

/// A detection to listen to.
struct ReviewClip {
    QString recording;
    QString className;
    Span span;
    double score = 0; ///< A probability.
    /// In a queue: the other frames of the same call, by time. They get the same verdict.
    std::vector<Span> siblings;

    /// What the verdict is on.
    Span extent() const;

    bool operator==(const ReviewClip&) const = default;
};

/// The verdicts on a class or, with no name, on all: those in tables of labels, and in their place any that the user
/// gave since. There is at most one on a window.
Annotations verdictsIn(const Workspace& workspace, const QString& className = {});

/// Null if the clip has none.
const Annotation* verdictOn(const Annotations& verdicts, const ReviewClip& clip);

/// Whether a verdict counts in estimates: it was sampled, and is not unsure.
bool countsInEstimates(const Annotation& verdict);

/// Gives a verdict on a clip that was picked. If the clip was sampled before, it keeps its chance.
void addQueuedVerdict(Annotations& verdicts, const ReviewClip& clip, Presence presence);

/// The annotations of each recording that must change for `verdictsIn` to give `after` in place of `before`.
Annotations annotationsFor(const Annotations& annotations, const Annotations& before, const Annotations& after);

/// Looks up the scores of the windows that verdicts are on. The table outlives it.
class VerdictScores
{
public:
    explicit VerdictScores(const ScoreTable& table);

    /// The probability with a factor of 1, or NaN if the table has no score there.
    double of(const QString& recording, const Annotation& verdict) const;

private:
    const ScoreTable& m_table;
    QHash<QString, int> m_classIndices;
};

/// "right", "wrong" or "unsure".
const char* verdictWord(Presence presence);

} // namespace calltune

#pragma once

#include "app/gui/document/context.h"
#include "core/review/review_sample.h"

namespace calltune {

struct QueueKind;

/// The clips under review, which one is up, and their verdicts. The verdicts belong to the document; the clips are
/// drawn anew from it whenever what they depend on changes, and only while the session is active.
class ReviewSession : public QObject
{
    Q_OBJECT

public:
    explicit ReviewSession(Context& context);

    void setActive(bool active);

    /// The classes that have scores, the most often detected first.
    const QStringList& species() const { return m_species; }
    /// Its class is the view's species, or else the first.
    const SampleRequest& request() const { return m_request; }
    void setRequest(const SampleRequest& request);
    /// Null if the clips are a sample.
    const QueueKind* queue() const { return m_queue; }
    void takeQueue(const QueueKind& kind);
    /// Why there is no such queue, or an empty string.
    QString problemOf(const QueueKind& kind) const;

    /// Null while a queue is taken, and until the sample is drawn.
    const ReviewSample* sample() const { return m_sample.get(); }
    const std::vector<ReviewClip>& clips() const { return m_clips; }
    /// Why there are none; empty while they are being drawn.
    const QString& emptyText() const { return m_emptyText; }
    int position() const { return m_position; }
    /// Null if there are no clips.
    const ReviewClip* current() const { return m_clips.empty() ? nullptr : &m_clips[m_position]; }
    void moveTo(int position);

    /// At least those of the clips' classes.
    const Annotations& verdicts() const { return m_verdicts; }
    /// In a sample, a verdict that came from a queue is asked for again.
    std::optional<Presence> verdictAt(int position) const { return m_answers[position]; }
    int judgedCount() const;
    /// Whether the review has run out on a clip that has a verdict. One key too many must not change that, so it takes
    /// a `moveTo` first.
    bool isAtEnd() const { return current() != nullptr && m_answers[m_position] && !m_wasSentHere; }
    /// Gives the current clip a verdict as one undo step, and moves on to the next that has none. Not at the end.
    void judge(Presence presence);

signals:
    void speciesListChanged();
    void clipsAboutToChange();
    void clipsChanged();
    void positionChanged();
    void verdictsChanged();

private:
    struct Drawn {
        std::shared_ptr<const ReviewSample> sample;
        std::vector<ReviewClip> clips;
        QString emptyText;
    };

    void followResults();
    void followSpecies();
    void draw();
    void drawSample();
    void drawQueue();
    void show(Drawn drawn);
    void readVerdicts();
    void followVerdicts();
    /// The first clip with no verdict from `start` on, going round; -1 if there is none.
    int nextOpen(int start) const;

    Context& m_context;
    bool m_isActive = false;
    bool m_isStale = true;
    bool m_wasSentHere = false;
    /// The raw scores, and what they were made with.
    std::optional<ScoreTable> m_raw;
    std::pair<std::optional<int>, QList<Step>> m_rawSource;
    QStringList m_species;
    SampleRequest m_request;
    const QueueKind* m_queue = nullptr;

    std::shared_ptr<const ReviewSample> m_sample;
    std::vector<ReviewClip> m_clips;
    QString m_emptyText;
    int m_position = 0;
    Annotations m_verdicts;
    std::vector<std::optional<Presence>> m_answers;
    LatestJob m_job;
};

} // namespace calltune

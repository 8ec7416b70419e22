#pragma once

#include "app/gui/document/activity.h"
#include "app/gui/document/document.h"
#include "core/metrics/summaries.h"
#include "core/workspace/analysis.h"

namespace calltune {

/// The recipe's outcome on one set, beside what it is compared with. Both have the same rows and classes.
struct SetResults {
    struct Outcome {
        Analysis analysis;
        std::vector<ClassShare> shares;
    };

    Outcome calibrated;
    Outcome raw;
    QHash<QString, int> classIndex;

    /// -1 if the set has no such class.
    int indexOf(const QString& className) const { return classIndex.value(className, -1); }
};

/// Everything that follows from the document's recipe, kept current. A change of a few factors is applied at once, on
/// this thread, unless the tables are very large; anything else is computed on a worker, and until it is ready the
/// earlier results stand.
class Results : public QObject
{
    Q_OBJECT

public:
    Results(Document& document, Activity& activity);

    /// Null where the set has no scores, or nothing is computed yet.
    const SetResults* of(Set set) const { return m_state.sets[int(set)] ? &*m_state.sets[int(set)] : nullptr; }
    const SetResults* viewed() const { return of(m_document.view().set); }
    /// The tuning set, if it has labels. Its analyses measure `metrics`.
    const SetResults* labelled() const;
    /// The calibrated outcome or, while comparing, the raw one.
    const SetResults::Outcome& shown(const SetResults& set) const { return m_comparing ? set.raw : set.calibrated; }

    /// The metric that curves and fits go by, and those of the tiles. Meaningful only with `labelled`.
    const Metric& metric() const { return *m_state.metric; }
    const MetricList& tileMetrics() const { return m_state.tiles; }
    /// The recipe that the results are of.
    const Recipe& recipe() const { return m_state.request.recipe; }
    bool isCurrent() const { return !m_job.isRunning() && !m_stepJob.isRunning(); }
    /// Counts every change, so that a worker's result can be told to be stale.
    quint64 revision() const { return m_revision; }

    bool isComparing() const { return m_comparing; }
    void setComparing(bool comparing);

signals:
    /// Anything may have changed, the rows and classes too.
    void rebuilt();
    /// Only this class's factor changed. Comes at every step of a drag.
    void factorChanged(const QString& className);
    /// The results have come to rest after any change: the time for what is too slow to follow a drag.
    void settled();
    void comparingChanged();

private:
    struct Request {
        std::shared_ptr<const Workspace> workspace;
        Recipe recipe;
        std::optional<int> run;
        QString metric;

        bool differsOnlyInFactors(const Request& other) const;
    };

    struct State {
        Request request;
        std::array<std::optional<SetResults>, 2> sets;
        const Metric* metric = &lwlrapMetric;
        MetricList tiles;

        bool isTooLargeForAFrame() const;
        /// Takes the request, which may differ only in the factors of these classes.
        void step(const Request& wanted, const QStringList& classNames);
    };

    static State compute(const Request& request, const State& earlier, const Task& task);

    void follow();
    void rebuild(const Request& request);
    void prepareToDrag(const QString& className);
    void announceStep(const QStringList& classNames);
    void fail(const QString& message);

    Document& m_document;
    Activity& m_activity;
    State m_state;
    Request m_pending;
    quint64 m_revision = 0;
    bool m_comparing = false;
    bool m_failed = false;
    LatestJob m_job;
    LatestJob m_stepJob;
};

} // namespace calltune

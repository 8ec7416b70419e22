#pragma once

#include "app/gui/review/review_session.h"

class QAction;

namespace calltune {

/// An action for each file that a review leads to. They are written in the background.
class ReviewExports : public QObject
{
    Q_OBJECT

public:
    ReviewExports(Context& context, const ReviewSession& session, QWidget* window);

    const QList<QAction*>& actions() const { return m_actions; }

signals:
    void detectionsRequested();

private:
    /// Gets the path, the raw scores and the project's own file. Returns what it wrote, such as "12 verdicts".
    using Writer =
        std::function<QString(const QString&, const Workspace&, const ScoreTable&, const QStringList&, const Task&)>;

    void exportVerdicts();
    void exportThresholds();
    void exportSample();
    void write(const QString& title, const QString& name, Writer writer);

    Context& m_context;
    const ReviewSession& m_session;
    QWidget* m_window;
    QList<QAction*> m_actions;
    LatestJob m_job;
};

} // namespace calltune

#pragma once

#include "app/gui/document/latest_job.h"
#include "widgets/common/banner.h"

#include <QPointer>

namespace calltune {

/// Where a window's parts report their background work and their messages.
class Activity : public QObject
{
    Q_OBJECT

public:
    enum class Visibility {
        Patient,    ///< It only keeps a view current, and lets what is awaited go first.
        Quiet,      ///< It only keeps a view current.
        Awaited,    ///< Likewise, a view that the user is looking at for their next move.
        Shown,      ///< With progress.
        Cancellable ///< The user asked for it, and may stop it.
    };

    using QObject::QObject;

    /// Follows the job while it lives. Its failures become messages, unless `reportsFailure` is false.
    void track(LatestJob& job, Visibility visibility, bool reportsFailure = true);
    /// Has a shown job let what is awaited go first, too.
    void makePatient(LatestJob& job) const;
    /// For work that is no LatestJob. `isBusy` is asked while `owner` lives.
    void track(QObject* owner, std::function<bool()> isBusy);

    /// Whether everything on screen is final.
    bool isIdle() const;
    bool canCancel() const;
    void cancel();

    void inform(const QString& text, const QString& remedyTitle = {}, std::function<void()> remedy = {});
    void complain(const QString& text, const QString& remedyTitle = {}, std::function<void()> remedy = {});
    /// Runs `work`. If it throws an Error, complains of it and returns false.
    bool attempt(const std::function<void()>& work);

signals:
    void progressed(const QString& activity, double fraction);
    /// No shown job is running any more.
    void finished();
    void messagePosted(const calltune::Message& message);
    /// A message that stays, beside the others, until its topic has another. One with no text takes it away.
    void noticePosted(const QString& topic, const calltune::Message& message);
    /// For the status bar: what is under the pointer, or what was just done.
    void statusShown(const QString& text);

private:
    struct Tracked {
        QPointer<LatestJob> job;
        Visibility visibility;

        bool runs(Visibility atLeast) const { return job && job->isRunning() && visibility >= atLeast; }
    };

    bool runs(Visibility atLeast) const;

    QList<Tracked> m_jobs;
    QList<std::pair<QPointer<QObject>, std::function<bool()>>> m_others;
};

} // namespace calltune

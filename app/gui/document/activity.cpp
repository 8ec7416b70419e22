#include "app/gui/document/activity.h"

#include "core/base/error.h"

namespace calltune {

void Activity::track(LatestJob& job, Visibility visibility, bool reportsFailure)
{
    m_jobs.removeIf([](const Tracked& tracked) { return tracked.job.isNull(); });
    m_jobs << Tracked{&job, visibility};
    if (reportsFailure)
        connect(&job, &LatestJob::failed, this, [this](const QString& text) { complain(text); });
    if (visibility == Visibility::Patient)
        makePatient(job);
    if (visibility < Visibility::Shown)
        return;
    connect(&job, &LatestJob::progressed, this, &Activity::progressed);
    connect(&job, &LatestJob::runningChanged, this, [this](bool running) {
        if (running)
            emit progressed(tr("Working"), 0);
        else if (!runs(Visibility::Shown))
            emit finished();
    });
}

void Activity::makePatient(LatestJob& job) const
{
    job.giveWayWhile([this] {
        return std::ranges::any_of(m_jobs, [](const Tracked& other) {
            return other.visibility == Visibility::Awaited && other.runs(Visibility::Awaited);
        });
    });
}

void Activity::track(QObject* owner, std::function<bool()> isBusy)
{
    m_others.emplaceBack(owner, std::move(isBusy));
}

bool Activity::runs(Visibility atLeast) const
{
    return std::ranges::any_of(m_jobs, [&](const Tracked& tracked) { return tracked.runs(atLeast); });
}

bool Activity::isIdle() const
{
    return !runs(Visibility::Patient) &&
           std::ranges::none_of(m_others, [](const auto& other) { return other.first && other.second(); });
}

bool Activity::canCancel() const
{
    return runs(Visibility::Cancellable);
}

void Activity::cancel()
{
    for (const Tracked& tracked : QList(m_jobs)) {
        if (tracked.runs(Visibility::Cancellable))
            tracked.job->cancel();
    }
}

void Activity::inform(const QString& text, const QString& remedyTitle, std::function<void()> remedy)
{
    emit messagePosted({Message::Tone::Information, text, remedyTitle, std::move(remedy)});
}

void Activity::complain(const QString& text, const QString& remedyTitle, std::function<void()> remedy)
{
    emit messagePosted({Message::Tone::Problem, text, remedyTitle, std::move(remedy)});
}

bool Activity::attempt(const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const Error& error) {
        complain(error.message());
        return false;
    }
}

} // namespace calltune

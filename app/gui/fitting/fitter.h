#pragma once

#include "app/gui/document/context.h"
#include "core/fit/fit.h"

namespace calltune {

/// Runs fits in the background, with the document's locks and options, and makes each one undo step. A fit stops as
/// soon as anything that it started from changes, so its result never lands on other work.
class Fitter : public QObject
{
    Q_OBJECT

public:
    explicit Fitter(Context& context);

    /// `selection` gives the keys of the selected species.
    void setSelection(std::function<QStringList()> selection) { m_selection = std::move(selection); }
    const FitOptions& options() const { return m_context.document.view().fitting; }
    template <typename Value>
    void setOption(Value FitOptions::* member, const std::type_identity_t<Value>& value)
    {
        FitOptions changed = options();
        changed.*member = value;
        m_context.document.setView(&View::fitting, changed);
    }

    /// The method that suits the data: `tune` with full labels, `precision` with verdicts, and otherwise `prior`.
    const FitMethod& leadingMethod() const;
    void start(const FitMethod& method);
    void cancel() { m_job.cancel(); }
    bool isRunning() const { return m_job.isRunning(); }

    /// Repeats the work's last fit with these odds of presence in training. All calls up to `finishTrainOdds` are one
    /// undo step, which ends once the last of them is done.
    void adjustTrainOdds(double odds);
    void finishTrainOdds();
    bool isAdjustingTrainOdds() const { return m_holdsOdds || m_oddsJob.isRunning(); }

    /// The fit that ended last, even if it changed nothing. Undo brings back the one before.
    const std::optional<FitRecord>& latest() const { return m_latest; }

signals:
    void runningChanged(bool running);
    void latestChanged();
    /// `start` has come to a result, which is the `latest`.
    void finished();
    void refused(const QString& reason);

private:
    FitRequest requestFor(const FitMethod& method) const;
    void launch(LatestJob& job, const FitRequest& request, std::function<void(FitRecord)> done);
    Work workAfter(const FitRequest& request, const FitRecord& record) const;
    void finish(const FitRequest& request, const FitRecord& record);
    void followTrainOdds();
    void followWork();
    void stopStaleFit();
    void setLatest(const std::optional<FitRecord>& record);

    Context& m_context;
    std::function<QStringList()> m_selection;
    Work m_startedFrom;
    std::optional<FitRecord> m_latest;
    std::optional<FitRecord> m_ofWork;
    std::optional<double> m_wantedOdds;
    bool m_holdsOdds = false;
    LatestJob m_job;
    LatestJob m_oddsJob;
};

} // namespace calltune

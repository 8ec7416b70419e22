#include "app/gui/fitting/fitter.h"

#include "app/gui/fitting/verdicts.h"
#include "core/recipe/task_type.h"
#include "widgets/common/window_terms.h"

namespace calltune {

Fitter::Fitter(Context& context) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Cancellable, false);
    context.activity.track(m_oddsJob, Activity::Visibility::Quiet, false);
    connect(&m_job, &LatestJob::runningChanged, this, &Fitter::runningChanged);
    for (const LatestJob* job : {&m_job, &m_oddsJob})
        connect(job, &LatestJob::failed, this, [this](const QString& reason) { emit refused(inWindowTerms(reason)); });
    connect(&m_oddsJob, &LatestJob::failed, this, &Fitter::followTrainOdds);
    connect(&context.document, &Document::workChanged, this, &Fitter::followWork);
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        stopStaleFit();
        setLatest(m_ofWork = m_context.document.work().fit);
    });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.run != m_context.document.view().run)
            stopStaleFit();
    });
}

const FitMethod& Fitter::leadingMethod() const
{
    if (const TaskType& type = m_context.document.workspace()->task(); !type.isSound())
        return *type.fits.front();
    const SetResults* set = m_context.results.labelled();
    if (set == nullptr)
        return *fitMethodNamed(m_context.document.workspace()->labels.isEmpty() ? "prior" : "tune");
    if (!set->raw.analysis.truth().isPartial())
        return *fitMethodNamed("tune");
    return *fitMethodNamed(hasOnlyVerdicts(m_context) ? "precision" : "prior");
}

FitRequest Fitter::requestFor(const FitMethod& method) const
{
    const Document& document = m_context.document;
    const Metric* metric = namedIn(document.workspace()->task().metrics, document.view().metric);
    // The tiles' metric was chosen for the sliders, and may be one that no threshold moves.
    if (&method == fitMethodNamed("threshold") && metric != nullptr && !metric->is(Metric::UsesThreshold))
        metric = nullptr;
    return {.method = &method,
            .metric = metric,
            .run = document.view().run,
            .locked = document.work().locked,
            .prevalences = document.work().prevalences,
            .probeScores = document.work().probeScores,
            .trainOdds = document.work().trainOdds,
            .normalize = options().normalize && method.is(FitMethod::NeedsPrevalences),
            .precision = options().precision,
            .byClass = options().byClass,
            .sites = options().sites,
            .forNewSites = options().forNewSites};
}

void Fitter::start(const FitMethod& method)
{
    FitRequest request = requestFor(method);
    if (options().onlySelected && m_context.document.workspace()->task().isSound() &&
        method.is(FitMethod::SetsFactors)) {
        const QStringList selected = m_selection();
        if (selected.isEmpty()) {
            emit refused(tr("Only the selected species are to be fitted, and none is selected."));
            return;
        }
        const Workspace& workspace = *m_context.document.workspace();
        QSet<QString> others;
        for (const Run& run : workspace.runs(method.setIn(workspace)))
            others += QSet(run.table.classes.begin(), run.table.classes.end());
        request.locked += others - QSet(selected.begin(), selected.end());
    }
    launch(m_job, request, [this, request](const FitRecord& record) { finish(request, record); });
}

void Fitter::launch(LatestJob& job, const FitRequest& request, std::function<void(FitRecord)> done)
{
    m_startedFrom = m_context.document.work();
    const auto work = [workspace = m_context.document.workspace(), recipe = m_startedFrom.recipe,
                       request](const Task& task) {
        FitResult result = fit(*workspace, recipe, request, task);
        if (result.heldOut && !result.changed && recipe != recipe.raw())
            result.notes << tr("The fit had to beat the present recipe, which has a head start if it was set on these "
                               "same rows.");
        return FitRecord(request, result);
    };
    job.start(work, std::move(done));
}

Work Fitter::workAfter(const FitRequest& request, const FitRecord& record) const
{
    Work work = m_context.document.work();
    work.recipe = record.recipe();
    work.trainOdds = request.trainOdds;
    work.fit = record;
    return work;
}

void Fitter::finish(const FitRequest& request, const FitRecord& record)
{
    const Work work = workAfter(request, record);
    // The slider for the odds repeats the work's last fit, so such a fit is kept even where it found what was there.
    if (record.figures().changed || request.method->is(FitMethod::UsesTrainOdds))
        m_context.document.edit(request.method->title, work);
    setLatest(work.fit);
    emit finished();
}

void Fitter::adjustTrainOdds(double odds)
{
    m_job.cancel();
    m_wantedOdds = odds;
    m_holdsOdds = true;
    followTrainOdds();
}

void Fitter::finishTrainOdds()
{
    m_holdsOdds = false;
    followTrainOdds();
}

void Fitter::followTrainOdds()
{
    // It catches up once this one ends; restarting at each step of a drag would starve it.
    if (m_oddsJob.isRunning())
        return;
    const std::optional<FitRecord>& last = m_context.document.work().fit;
    const std::optional<double> odds = std::exchange(m_wantedOdds, {});
    if (!odds || !last) {
        if (!m_holdsOdds)
            m_context.document.finishAdjusting();
        return;
    }
    FitRequest request = requestFor(last->method());
    request.trainOdds = *odds;
    request.normalize = false;
    request.locked += last->locked();
    launch(m_oddsJob, request, [this, request](const FitRecord& record) {
        m_context.document.adjust(tr("Set the Training Odds"), workAfter(request, record));
        followTrainOdds();
    });
}

void Fitter::followWork()
{
    const Work& work = m_context.document.work();
    if ((m_job.isRunning() || m_oddsJob.isRunning()) && work != m_startedFrom)
        stopStaleFit();
    if (m_ofWork != work.fit)
        setLatest(m_ofWork = work.fit);
}

void Fitter::stopStaleFit()
{
    m_wantedOdds.reset();
    if (m_oddsJob.isRunning()) {
        m_oddsJob.cancel();
        // Not from within the change that led here, which may be a step of the undo stack.
        QMetaObject::invokeMethod(this, &Fitter::finishTrainOdds, Qt::QueuedConnection);
    }
    if (m_job.isRunning()) {
        m_job.cancel();
        m_context.activity.inform(tr("The fit was stopped, since what it started from has changed."));
    }
}

void Fitter::setLatest(const std::optional<FitRecord>& record)
{
    m_latest = record;
    emit latestChanged();
}

} // namespace calltune

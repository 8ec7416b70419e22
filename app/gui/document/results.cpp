#include "app/gui/document/results.h"

#include "core/recipe/step_types.h"
#include "core/recipe/task_type.h"

namespace calltune {
namespace {

/// The four metrics that say the most about this kind of data, with the chosen one among them.
MetricList tileMetricsFor(const Analysis& analysis, const Metric& chosen)
{
    // All the others need to know what was missed.
    if (analysis.truth().hasOnlyVerdicts())
        return &chosen == &precisionMetric ? MetricList{&chosen} : MetricList{&precisionMetric, &chosen};
    if (const TaskType& type = *analysis.table().task; !type.isSound())
        return type.metrics;
    MetricList tiles{&lwlrapMetric, &rowF1Metric, &logLossMetric, &macroAucMetric};
    if (analysis.table().sparse)
        tiles = {&microF1Metric, &macroF1Metric, &precisionMetric, &recallMetric};
    else if (analysis.truth().isPartial())
        tiles = {&logLossMetric, &balancedAccuracyMetric, &lwlrapMetric, &macroAucMetric};
    if (std::ranges::find(tiles, &chosen) == tiles.end())
        tiles[1] = &chosen;
    return tiles;
}

Recipe withBlankFactors(Recipe recipe)
{
    if (recipe.sliderStep() < 0)
        recipe.steps << Step{&oddsStep};
    recipe.steps[recipe.sliderStep()].fields.remove("factors");
    return recipe;
}

/// Of no use but as the start of new results, which take its tables.
SetResults withLabels(const SetResults& set, const Labels& labels)
{
    return {{set.calibrated.analysis.withLabels(labels)}, {set.raw.analysis.withLabels(labels)}};
}

QStringList classesWithOtherFactors(const QJsonObject& before, const QJsonObject& after)
{
    QStringList classes;
    // Both are ordered by name, so they are walked in step: a lookup for each of 11,000 species would take a frame.
    auto was = before.begin();
    auto is = after.begin();
    while (was != before.end() || is != after.end()) {
        const bool hasBoth = was != before.end() && is != after.end();
        if (hasBoth && was.key() == is.key()) {
            if (was->toDouble() != is->toDouble())
                classes << is.key();
            ++was;
            ++is;
        } else {
            const bool isGone = is == after.end() || (hasBoth && !after.contains(was.key()));
            classes << (isGone ? was++ : is++).key();
        }
    }
    return classes;
}

} // namespace

bool Results::Request::differsOnlyInFactors(const Request& other) const
{
    return workspace == other.workspace && run == other.run && metric == other.metric &&
           (workspace->task().isSound() ? withBlankFactors(recipe) == withBlankFactors(other.recipe)
                                        : recipe == other.recipe);
}

Results::Results(Document& document, Activity& activity) : m_document(document), m_activity(activity)
{
    activity.track(m_job, Activity::Visibility::Shown, false);
    activity.track(m_stepJob, Activity::Visibility::Awaited, false);
    connect(&m_job, &LatestJob::failed, this, &Results::fail);
    connect(&m_stepJob, &LatestJob::failed, this, &Results::fail);
    connect(&document, &Document::workspaceChanged, this, [this] {
        // Results of other files must not stand beside the new recordings, even for a moment.
        m_state = {};
        ++m_revision;
        emit rebuilt();
        follow();
    });
    connect(&document, &Document::workChanged, this, &Results::follow);
    connect(&document, &Document::annotationsChanged, this, &Results::follow);
    connect(&document, &Document::adjustingFinished, this, &Results::follow);
    connect(&document, &Document::viewChanged, this, [this](const View& before) {
        const View& view = m_document.view();
        if (view.run != before.run || view.metric != before.metric) {
            follow();
        } else if (view.set != before.set) {
            ++m_revision;
            emit rebuilt();
            emit settled();
        } else if (view.species != before.species) {
            prepareToDrag(view.species);
        }
    });
}

const SetResults* Results::labelled() const
{
    const SetResults* tuning = of(Set::Tuning);
    return tuning != nullptr && tuning->calibrated.analysis.isLabelled() ? tuning : nullptr;
}

void Results::setComparing(bool comparing)
{
    if (std::exchange(m_comparing, comparing) != comparing)
        emit comparingChanged();
}

void Results::follow()
{
    const Request wanted{m_document.workspace(), m_document.recipe(), m_document.view().run, m_document.view().metric};
    if (!isCurrent()) {
        // Sliders catch up once it ends; restarting it at each step of a drag would starve it.
        if (!wanted.differsOnlyInFactors(m_pending) &&
            (wanted.workspace->task().isSound() || !m_document.isAdjusting()))
            rebuild(wanted);
        return;
    }
    constexpr int mostAtOnce = 2;
    const QStringList changed = classesWithOtherFactors(m_state.request.recipe.factors(), wanted.recipe.factors());
    if (changed.size() > mostAtOnce || !wanted.differsOnlyInFactors(m_state.request)) {
        rebuild(wanted);
    } else if (!changed.isEmpty() && m_state.isTooLargeForAFrame()) {
        m_pending = wanted;
        auto work = [state = m_state, wanted, changed](const Task&) mutable {
            state.step(wanted, changed);
            return std::move(state);
        };
        m_stepJob.start(std::move(work), [this, changed](State state) {
            m_state = std::move(state);
            announceStep(changed);
            follow();
        });
    } else {
        m_state.step(wanted, changed);
        announceStep(changed);
        if (!m_document.isAdjusting())
            emit settled();
    }
}

/// A class's first step gathers what its later ones reuse. Taken in place when it is chosen, it spares the drag that.
void Results::prepareToDrag(const QString& className)
{
    std::optional<SetResults>& set = m_state.sets[int(Set::Tuning)];
    if (const int index = set ? set->indexOf(className) : -1;
        index >= 0 && m_document.workspace()->task().isSound() && !m_state.isTooLargeForAFrame())
        set->calibrated.analysis.setFactor(index, set->calibrated.analysis.factor(index));
}

bool Results::State::isTooLargeForAFrame() const
{
    constexpr qint64 mostCells = 40'000'000;
    return std::ranges::any_of(sets, [](const std::optional<SetResults>& set) {
        return set && set->calibrated.analysis.pipeline().base().cellCount() > mostCells;
    });
}

void Results::State::step(const Request& wanted, const QStringList& classNames)
{
    request = wanted;
    for (const QString& className : classNames) {
        for (std::optional<SetResults>& set : sets) {
            if (const int index = set ? set->indexOf(className) : -1; index >= 0) {
                auto& [analysis, shares] = set->calibrated;
                analysis.setFactor(index, wanted.recipe.factor(className));
                shares[index] = shareOf(analysis.table(), index, analysis.threshold());
            }
        }
    }
}

void Results::announceStep(const QStringList& classNames)
{
    for (const QString& className : classNames) {
        ++m_revision;
        emit factorChanged(className);
    }
}

void Results::rebuild(const Request& request)
{
    m_pending = request;
    m_stepJob.cancel();
    m_job.start([request, earlier = m_state](const Task& task) { return compute(request, earlier, task); },
                [this](State state) {
                    m_state = std::move(state);
                    ++m_revision;
                    if (std::exchange(m_failed, false))
                        m_activity.inform({});
                    emit rebuilt();
                    follow();
                });
}

Results::State Results::compute(const Request& request, const State& earlier, const Task& task)
{
    const Workspace& workspace = *request.workspace;
    State state{request};
    for (const Set set : {Set::Tuning, Set::Target}) {
        const std::vector<ScoreTable> tables = workspace.tables(set, request.run);
        if (tables.empty())
            continue;
        const Recipe recipe =
            tables.size() < workspace.runs(set).size() ? request.recipe.withoutBlend() : request.recipe;
        const Labels none;
        const Labels& labels = set == Set::Tuning ? workspace.labels : none;
        std::optional<SetResults> relabelled;
        if (set == Set::Tuning && earlier.sets[int(set)] && earlier.request.workspace != request.workspace)
            relabelled = withLabels(*earlier.sets[int(set)], labels);
        const std::optional<SetResults>& before = relabelled ? relabelled : earlier.sets[int(set)];
        const bool keepsRaw = before && !relabelled && earlier.request.run == request.run &&
                              earlier.request.recipe.raw() == recipe.raw() && earlier.request.metric == request.metric;

        SetResults::Outcome raw =
            keepsRaw
                ? before->raw
                : SetResults::Outcome{{tables, labels, recipe.raw(), task, before ? &before->raw.analysis : nullptr}};
        SetResults::Outcome calibrated{
            {tables, labels, recipe, task, before ? &before->calibrated.analysis : &raw.analysis}};
        MetricList metrics;
        if (raw.analysis.isLabelled()) {
            const Metric* chosen = namedIn(workspace.task().metrics, request.metric);
            state.metric = chosen != nullptr ? chosen : &headlineMetric(raw.analysis.table(), raw.analysis.truth());
            metrics = state.tiles = tileMetricsFor(raw.analysis, *state.metric);
            if (workspace.task().isSound())
                metrics.insert(metrics.end(), {&precisionMetric, &recallMetric});
        }
        const auto complete = [&](SetResults::Outcome& outcome) {
            outcome.analysis.measure(metrics, task);
            outcome.analysis.rememberCurves();
            outcome.shares = sharesOf(outcome.analysis.table(), recipe.threshold, task);
        };
        if (!keepsRaw)
            complete(raw);
        if (recipe == recipe.raw())
            calibrated = raw;
        else
            complete(calibrated);

        QHash<QString, int> classIndex;
        for (const QString& name : raw.analysis.table().classes)
            classIndex.insert(name, int(classIndex.size()));
        state.sets[int(set)] = {std::move(calibrated), std::move(raw), classIndex};
    }
    return state;
}

void Results::fail(const QString& message)
{
    // A drag may have gone on to a recipe that works.
    if (m_pending.recipe != m_document.recipe()) {
        follow();
        return;
    }
    m_state = {};
    m_failed = true;
    ++m_revision;
    emit rebuilt();
    emit settled();
    if (QUndoStack& stack = m_document.undoStack(); stack.canUndo())
        m_activity.complain(message, tr("Undo"), [&stack] { stack.undo(); });
    else
        m_activity.complain(message);
}

} // namespace calltune

#include "app/gui/review/review_session.h"

#include "app/gui/segments/shown_segments.h"
#include "core/review/queue_clips.h"
#include "widgets/common/controls.h"
#include "widgets/common/window_terms.h"

namespace calltune {
namespace {

QStringList speciesByDetections(const SetResults::Outcome& raw)
{
    const ScoreTable& table = raw.analysis.table();
    std::vector<std::tuple<int, double, int>> order;
    for (int index = 0; index < table.classCount(); ++index) {
        const int listed = table.columns[index].data->size();
        if (listed > 0 && !isNoCall(table.classes[index]))
            order.emplace_back(table.sparse ? -listed : -raw.shares[index].detections, -raw.shares[index].prevalence,
                               index);
    }
    std::ranges::sort(order);
    QStringList species;
    for (const auto& entry : order)
        species << table.classes[std::get<2>(entry)];
    return species;
}

} // namespace

ReviewSession::ReviewSession(Context& context) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Shown, false);
    connect(&m_job, &LatestJob::failed, this,
            [this](const QString& message) { show({.emptyText = inWindowTerms(message)}); });
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        m_raw.reset();
        m_species.clear();
        m_queue = nullptr;
        emit speciesListChanged();
        draw();
    });
    connect(&context.results, &Results::settled, this, &ReviewSession::followResults);
    connect(&context.document, &Document::annotationsChanged, this, &ReviewSession::followVerdicts);
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.species != m_context.document.view().species)
            followSpecies();
    });
}

void ReviewSession::setActive(bool active)
{
    m_isActive = active;
    if (!active)
        return;
    followResults();
    followVerdicts();
    if (m_isStale)
        draw();
}

void ReviewSession::setRequest(const SampleRequest& request)
{
    m_request = request;
    m_queue = nullptr;
    m_context.document.setView(&View::species, request.className);
    draw();
}

void ReviewSession::takeQueue(const QueueKind& kind)
{
    m_queue = &kind;
    draw();
}

QString ReviewSession::problemOf(const QueueKind& kind) const
{
    const std::optional<QueueSource> source = queueSourceOf(m_context, Set::Tuning);
    return source ? kind.problem(*source) : tr("There are no scores.");
}

void ReviewSession::followResults()
{
    const SetResults* set = m_context.results.of(Set::Tuning);
    if (!m_isActive || set == nullptr || !m_context.results.isCurrent())
        return;
    const std::pair source(m_context.document.view().run, m_context.results.recipe().raw().steps);
    if (std::exchange(m_rawSource, source) == source && m_raw)
        return;
    m_raw = set->raw.analysis.table();
    m_species = speciesByDetections(set->raw);
    const QString& chosen = m_context.document.view().species;
    m_request.className = m_species.contains(chosen) ? chosen : m_species.value(0);
    emit speciesListChanged();
    draw();
}

void ReviewSession::followSpecies()
{
    const QString& chosen = m_context.document.view().species;
    if (!m_species.contains(chosen) || std::exchange(m_request.className, chosen) == chosen || m_queue)
        return;
    draw();
}

void ReviewSession::draw()
{
    m_job.cancel();
    m_isStale = !m_isActive;
    const Workspace& workspace = *m_context.document.workspace();
    if (workspace.runs(Set::Tuning).empty()) {
        show({.emptyText = workspace.runs(Set::Target).empty()
                               ? tr("There are no detections to review. Drop a model's scores on the window.")
                               : tr("Verdicts are given on the tuning set. Make these scores the tuning set under "
                                    "File ▸ Inputs.")});
    } else if (m_raw && m_species.isEmpty()) {
        show({.emptyText = tr("The scores list no detections.")});
    } else {
        show({});
        if (m_isActive && m_raw && m_queue)
            drawQueue();
        else if (m_isActive && m_raw)
            drawSample();
    }
}

void ReviewSession::drawSample()
{
    m_job.start(
        [raw = *m_raw, workspace = m_context.document.workspace(), request = m_request](const Task& task) {
            const auto sample = std::make_shared<const ReviewSample>(raw, *workspace, request, task);
            return Drawn{sample, sample->clips(),
                         tr("This species has no raw score from %1 to %2. Widen the range under Sample, or choose "
                            "another species.")
                             .arg(request.lowest)
                             .arg(request.highest)};
        },
        [this](Drawn drawn) { show(std::move(drawn)); });
}

void ReviewSession::drawQueue()
{
    std::optional<QueueSource> source = queueSourceOf(m_context, Set::Tuning);
    if (!source)
        return;
    source->mostItems = SampleRequest::mostClips;
    m_job.start(
        [kind = m_queue, source, raw = *m_raw](const Task& task) {
            return Drawn{nullptr, clipsOfQueue(queueOf(*kind, *source, task).items, raw, SampleRequest::mostClips),
                         tr("Nothing is left in this queue. Q takes another, or a sample.")};
        },
        [this](Drawn drawn) { show(std::move(drawn)); });
}

void ReviewSession::show(Drawn drawn)
{
    emit clipsAboutToChange();
    m_sample = std::move(drawn.sample);
    m_clips = std::move(drawn.clips);
    m_emptyText = drawn.emptyText;
    readVerdicts();
    m_position = std::max(0, nextOpen(0));
    m_wasSentHere = false;
    emit clipsChanged();
}

void ReviewSession::readVerdicts()
{
    m_verdicts = m_clips.empty()
                     ? Annotations()
                     : verdictsIn(*m_context.document.workspace(), m_sample ? m_clips.front().className : QString());
    m_answers.assign(m_clips.size(), std::nullopt);
    for (std::size_t index = 0; index < m_clips.size(); ++index) {
        const Annotation* verdict = verdictOn(m_verdicts, m_clips[index]);
        if (verdict != nullptr && (!m_sample || verdict->kind == Annotation::Kind::SampledVerdict))
            m_answers[index] = verdict->presence;
    }
}

void ReviewSession::followVerdicts()
{
    if (!m_isActive)
        return;
    const std::vector before = m_answers;
    readVerdicts();
    emit verdictsChanged();
    // Undo and redo go to the clip that they changed.
    if (const auto changed = std::ranges::mismatch(before, m_answers).in1; changed != before.end())
        moveTo(int(changed - before.begin()));
}

void ReviewSession::moveTo(int position)
{
    if (position < 0 || position >= std::ssize(m_clips))
        return;
    m_wasSentHere = true;
    if (std::exchange(m_position, position) != position)
        emit positionChanged();
}

int ReviewSession::judgedCount() const
{
    return int(std::ranges::count_if(m_answers, [](std::optional<Presence> answer) { return answer.has_value(); }));
}

int ReviewSession::nextOpen(int start) const
{
    const auto count = int(m_answers.size());
    for (int step = 0; step < count; ++step) {
        if (const int index = (start + step) % count; !m_answers[index])
            return index;
    }
    return -1;
}

void ReviewSession::judge(Presence presence)
{
    const ReviewClip* clip = current();
    if (clip == nullptr || !m_isActive || isAtEnd())
        return;
    const int judged = m_position;
    m_answers[judged] = presence;
    // The next clip sounds before the rest of the window hears of the verdict.
    moveTo(nextOpen(judged + 1));
    m_wasSentHere = false;

    Annotations after = m_verdicts;
    if (m_sample)
        m_sample->judge(after, {clip, 1}, presence);
    else
        addQueuedVerdict(after, *clip, presence);
    Document& document = m_context.document;
    document.replaceAnnotations(tr("Verdict"), annotationsFor(document.annotations(), m_verdicts, after));
}

} // namespace calltune

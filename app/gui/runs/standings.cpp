#include "app/gui/runs/standings.h"

namespace calltune {
namespace {

MetricList standingMetrics(const Context& context)
{
    const Results& results = context.results;
    if (results.labelled() == nullptr || context.document.view().set != Set::Tuning)
        return {};
    MetricList metrics = results.tileMetrics();
    std::ranges::stable_partition(metrics, [&](const Metric* metric) { return metric == &results.metric(); });
    return metrics;
}

/// The chosen one; otherwise the raw scores that the window shows, so that the differences are those of the tiles.
QString baselineAmong(const std::vector<Contender>& all, const View& view)
{
    const auto chosen = std::ranges::find(all, view.baseline, &Contender::key);
    if (chosen != all.end() && chosen->variant)
        return chosen->key;
    const auto raw = std::ranges::find_if(all, [&](const Contender& contender) {
        return contender.kind < Contender::Kind::Current && contender.variant->run == view.run;
    });
    return all.empty() ? QString() : (raw != all.end() ? *raw : all.front()).key;
}

} // namespace

Standings::Standings(Context& context) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Patient);
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        forget();
        follow();
    });
    connect(&context.document, &Document::annotationsChanged, this, &Standings::forget);
    connect(&context.results, &Results::settled, this, &Standings::follow);
    connect(&context.document, &Document::workChanged, this, [this] {
        // A drag needs the cores. Anything else but a change of the recipe should show without waiting for results.
        if (m_context.document.isAdjusting())
            m_job.cancel();
        else if (!m_context.results.isCurrent())
            follow();
    });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.baseline != m_context.document.view().baseline)
            follow();
    });
}

void Standings::setActive(bool active)
{
    m_isActive = active;
    m_job.cancel();
    m_baselineAnalysis.reset();
    follow();
}

const Standings::Entry* Standings::find(const QString& key) const
{
    const auto found = std::ranges::find(m_entries, key, [](const Entry& entry) { return entry.contender.key; });
    return found == m_entries.end() ? nullptr : &*found;
}

void Standings::forget()
{
    m_job.cancel();
    m_known.clear();
    m_baselineAnalysis.reset();
    for (Entry& entry : m_entries)
        entry.standing.reset();
}

void Standings::follow()
{
    if (!m_isActive)
        return;
    const Document& document = m_context.document;
    const std::vector<Contender> all = contendersOf(*document.workspace(), document.work(), document.view());
    const MetricList metrics = standingMetrics(m_context);
    const bool reshapes =
        metrics != m_metrics || !std::ranges::equal(all, m_entries, {}, &Contender::key,
                                                    [](const Entry& entry) { return entry.contender.key; });
    if (reshapes)
        emit aboutToReshape();
    if (std::exchange(m_metrics, metrics) != metrics)
        forget();

    m_baseline = baselineAmong(all, document.view());
    const std::optional<Variant> baseline =
        all.empty() ? std::nullopt : std::ranges::find(all, m_baseline, &Contender::key)->variant;
    if (std::exchange(m_baselineVariant, baseline) != baseline) {
        m_job.cancel();
        m_baselineAnalysis.reset();
    }
    std::erase_if(m_known, [&](const Known& known) {
        return known.baseline != baseline || std::ranges::count(all, known.variant, &Contender::variant) == 0;
    });

    std::vector<Entry> entries;
    for (const Contender& contender : all) {
        const auto known = std::ranges::find(m_known, contender.variant, &Known::variant);
        const Entry* earlier = contender.variant ? find(contender.key) : nullptr;
        if (known != m_known.end())
            entries.push_back({contender, known->standing, false});
        else
            entries.push_back(
                {contender, earlier != nullptr ? earlier->standing : nullptr, contender.variant.has_value()});
    }
    m_entries = std::move(entries);
    if (reshapes)
        emit reshaped();
    emit changed();
    computeNext();
}

void Standings::computeNext()
{
    const auto next = std::ranges::find_if(m_entries, &Entry::isStale);
    if (next == m_entries.end() || m_job.isRunning() || m_context.document.isAdjusting() ||
        !m_context.results.isCurrent())
        return;
    const Known asked{*next->contender.variant, *m_baselineVariant};
    const auto work = [asked, base = m_baselineAnalysis, metrics = m_metrics,
                       workspace = m_context.document.workspace()](const Task& task) mutable {
        Standing standing;
        try {
            if (!base)
                base = std::make_shared<const Analysis>(asked.baseline.analyse(*workspace, task));
            standing = asked.variant == asked.baseline
                           ? standingOf(*base, nullptr, metrics, task)
                           : standingOf(asked.variant.analyse(*workspace, task), base.get(), metrics, task);
        } catch (const Error& error) {
            standing.problem = base ? error.message() : tr("The baseline does not work. %1").arg(error.message());
        }
        return std::pair(base, std::make_shared<const Standing>(std::move(standing)));
    };
    m_job.start(work, [this, asked](const auto& done) {
        m_baselineAnalysis = done.first;
        m_known.push_back({asked.variant, asked.baseline, done.second});
        follow();
    });
}

} // namespace calltune

#include "app/gui/panels/curve_cache.h"

#include "core/base/parallel.h"

namespace calltune {
namespace {

ResponseCurve responseCurve(const Analysis& analysis, const Metric& metric, int classIndex, SliderScale scale,
                            const Task& task)
{
    // Where steps follow the sliders each point costs a recomputation of the column.
    const int intervals = analysis.pipeline().endsWithSliders() ? 120 : 24;
    const double highest = highestFactorOf(analysis, classIndex);
    ResponseCurve curve;
    for (int point = 0; point <= intervals && (point == 0 || curve.factors.back() < highest); ++point)
        curve.factors.push_back(
            std::min(highest, QString::number(scale.factorAt(double(point) / intervals), 'g', 3).toDouble()));
    for (const double value : analysis.curve(metric, classIndex, curve.factors, task))
        curve.gains.push_back(std::isnan(value) ? 0 : metric.gain(0, value));

    curve.lowest = std::ranges::min(curve.gains);
    curve.highest = std::ranges::max(curve.gains);
    // Of equally good factors, the mildest.
    const auto distance = [&](double factor) { return std::abs(std::log(factor)); };
    curve.bestFactor = std::numeric_limits<double>::infinity();
    for (std::size_t point = 0; point < curve.factors.size(); ++point) {
        if (curve.gains[point] >= curve.highest - 1e-12 && distance(curve.factors[point]) < distance(curve.bestFactor))
            curve.bestFactor = curve.factors[point];
    }
    return curve;
}

/// `scale`, widened until every factor lies inside it, so that a slider at its end gains room to go on.
SliderScale widened(SliderScale scale, const Results& results)
{
    constexpr int mostDecades = 8;
    // Raw logits, as of a model that was trained elsewhere, tend to be further off than probabilities.
    if (const SetResults* set = results.viewed(); set != nullptr && set->raw.analysis.table().scale == Scale::Logit)
        scale.decades = std::max(scale.decades, SliderScale().decades + 1);
    for (const QJsonValue factor : results.recipe().factors())
        scale.decades = std::clamp(int(std::abs(std::log10(factor.toDouble())) + 1.001), scale.decades, mostDecades);
    return scale;
}

} // namespace

double highestFactorOf(const Analysis& analysis, int classIndex)
{
    const ScoreTable& base = analysis.pipeline().base();
    if (!base.sparse || base.floor == lowestScore(base.scale))
        return std::numeric_limits<double>::infinity();
    return std::max(1.0, base.columns[classIndex].calibration.factorForCut(base.floor, analysis.threshold()));
}

CurveCache::CurveCache(Context& context) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Quiet);
    connect(&context.document, &Document::workspaceChanged, this, [this] { m_scale = {}; });
    connect(&context.results, &Results::factorChanged, this, &CurveCache::invalidate);
    connect(&context.results, &Results::rebuilt, this, [this] {
        const Metric* metric = m_context.results.labelled() != nullptr ? &m_context.results.metric() : nullptr;
        if (std::exchange(m_metric, metric) != metric)
            m_entries.clear();
        invalidate({});
    });
    connect(&context.results, &Results::settled, this, [this] {
        if (const SliderScale scale = widened(m_scale, m_context.results); std::exchange(m_scale, scale) != scale) {
            m_entries.clear();
            m_job.cancel();
            emit changed();
        }
        computeMissing();
    });
}

void CurveCache::setWanted(const QStringList& classNames)
{
    m_wanted = classNames;
    computeMissing();
}

/// A class's own curve keeps its shape while its factor moves. All others shift.
void CurveCache::invalidate(const QString& exceptClass)
{
    m_job.cancel();
    bool someWasFresh = exceptClass.isEmpty();
    for (auto entry = m_entries.begin(); entry != m_entries.end(); ++entry) {
        if (entry.key() != exceptClass)
            someWasFresh = !std::exchange(entry->isStale, true) || someWasFresh;
    }
    if (someWasFresh)
        emit changed();
}

void CurveCache::computeMissing()
{
    const SetResults* set = m_context.results.labelled();
    if (set == nullptr || m_job.isRunning() || m_context.document.isAdjusting() || !m_context.results.isCurrent())
        return;
    const Analysis& analysis = set->calibrated.analysis;
    QStringList names = m_wanted;
    names.removeIf([&](const QString& name) {
        return set->indexOf(name) < 0 || (m_entries.contains(name) && !m_entries[name].isStale);
    });
    if (!analysis.pipeline().endsWithSliders())
        names = names.mid(0, workerCount());
    if (names.isEmpty())
        return;

    const auto work = [analysis = analysis.only(*m_metric), metric = m_metric, classIndex = set->classIndex, names,
                       scale = m_scale](const Task& task) {
        std::vector<ResponseCurve> curves(names.size());
        parallelFor(names.size(), [&](qint64 index) {
            task.check();
            curves[index] = responseCurve(analysis, *metric, classIndex[names[index]], scale, task);
        });
        return curves;
    };
    m_job.start(work, [this, names](std::vector<ResponseCurve> curves) {
        for (qsizetype index = 0; index < names.size(); ++index)
            m_entries[names[index]] = {std::make_shared<const ResponseCurve>(std::move(curves[index]))};
        m_largestRange = 0;
        for (const Entry& entry : std::as_const(m_entries))
            m_largestRange = std::max(m_largestRange, entry.isStale ? 0 : entry.curve->highest - entry.curve->lowest);
        emit changed();
        computeMissing();
    });
}

} // namespace calltune

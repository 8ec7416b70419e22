#include "app/gui/panels/curve_cache.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/recipe/task_type.h"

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
        curve.factors.push_back(std::min(highest, roundedToDigits(scale.factorAt(double(point) / intervals), 3)));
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

SliderScale usualScaleFor(const Analysis& analysis)
{
    const ScoreTable& table = analysis.pipeline().base();
    // A detection list's sliders end a little past its floor.
    if (const double stop = table.classCount() > 0 ? highestFactorOf(analysis, 0) : 1; table.sparse && stop < 1000)
        return {-2, std::max(1.0, std::log10(stop) + 0.2)};
    // Raw logits, as of a model that was trained elsewhere, tend to be further off than probabilities.
    return table.scale == Scale::Logit ? SliderScale{-4, 4} : SliderScale();
}

/// `scale`, widened until every factor lies inside it, so that a slider at its end gains room to go on.
SliderScale widened(SliderScale scale, const QJsonObject& factors)
{
    constexpr double mostDecades = 8;
    for (const QJsonValue factor : factors) {
        const double decades = std::clamp(std::log10(factor.toDouble()), 1 - mostDecades, mostDecades - 1);
        scale.lowest = decades < scale.lowest + 1e-3 ? std::ceil(decades - 1.001) : scale.lowest;
        scale.highest = decades > scale.highest - 1e-3 ? std::floor(decades + 1.001) : scale.highest;
    }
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
    context.activity.track(m_job, Activity::Visibility::Awaited);

    connect(&context.results, &Results::factorChanged, this, &CurveCache::invalidate);
    connect(&context.results, &Results::rebuilt, this, [this] {
        const Metric* metric = m_context.results.labelled() != nullptr ? &m_context.results.metric() : nullptr;
        if (std::exchange(m_metric, metric) != metric)
            m_entries.clear();
        invalidate({});
    });
    connect(&context.results, &Results::settled, this, [this] {
        const SetResults* set = m_context.results.viewed();
        const SliderScale usual = set != nullptr ? usualScaleFor(set->raw.analysis) : SliderScale();
        // It does not shrink again by itself, which would move every handle under the user's eyes.
        const SliderScale scale = widened(std::exchange(m_usualScale, usual) == usual ? m_scale : usual,
                                          m_context.results.recipe().factors());
        if (std::exchange(m_scale, scale) != scale) {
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
    m_analysis.reset();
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
    if (!analysis.table().task->isSound())
        return;
    QStringList names = m_wanted;
    names.removeIf([&](const QString& name) {
        return set->indexOf(name) < 0 || (m_entries.contains(name) && !m_entries[name].isStale);
    });
    if (!analysis.pipeline().endsWithSliders())
        names = names.mid(0, workerCount());
    if (names.isEmpty())
        return;

    if (!m_analysis)
        m_analysis = std::make_shared<const Analysis>(analysis.only(*m_metric));
    const auto work = [analysis = m_analysis, metric = m_metric, classIndex = set->classIndex, names,
                       scale = m_scale](const Task& task) {
        std::vector<ResponseCurve> curves(names.size());
        parallelFor(names.size(), [&](qint64 index) {
            task.check();
            curves[index] = responseCurve(*analysis, *metric, classIndex[names[index]], scale, task);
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

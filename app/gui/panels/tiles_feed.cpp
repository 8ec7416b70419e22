#include "app/gui/panels/tiles_feed.h"

#include "app/gui/fitting/verdicts.h"
#include "core/base/text.h"
#include "core/fit/comparison.h"
#include "core/fit/fit.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/factors/gain_plot.h"

#include <QLocale>

namespace calltune {
namespace {

MetricTile verdictTile(const Truth& truth)
{
    qint64 right = 0;
    qint64 known = 0;
    for (const ClassTruth& each : truth.classes()) {
        right += std::ssize(each.present);
        known += each.knownCount();
    }
    return {.title = QObject::tr("Verdicts"),
            .value = QLocale(QLocale::English).toString(known),
            .remark = QObject::tr("%1 right, %2 wrong").arg(right).arg(known - right),
            .toolTip =
                QObject::tr("The verdicts that count in estimates: not the unsure ones, nor those from a queue.")};
}

} // namespace

TilesFeed::TilesFeed(Context& context, MetricTiles& tiles) : m_context(context), m_tiles(tiles)
{
    context.activity.track(m_job, Activity::Visibility::Patient);
    context.activity.track(m_intervalJob, Activity::Visibility::Patient, false);
    connect(&context.results, &Results::settled, this, &TilesFeed::measureInterval);
    connect(&context.results, &Results::settled, this, &TilesFeed::refresh);
    connect(&context.results, &Results::rebuilt, this, &TilesFeed::refresh);
    connect(&context.results, &Results::factorChanged, this, &TilesFeed::refresh);
    connect(&context.results, &Results::comparingChanged, this, &TilesFeed::refresh);
    connect(&tiles, &MetricTiles::tileChosen, this,
            [this](const QString& key) { m_context.document.setView(&View::metric, key); });
}

void TilesFeed::refresh()
{
    const Results& results = m_context.results;
    if (m_sameRowsRevision != results.revision()) {
        m_intervalJob.cancel();
        m_sameRows.reset();
    }
    QList<MetricTile> tiles;
    if (const SetResults* viewed = results.viewed(); viewed != nullptr && viewed == results.labelled()) {
        for (const Metric* metric : results.tileMetrics()) {
            const bool isUnknowable = metric == &recallMetric && hasOnlyVerdicts(m_context);
            tiles << (isUnknowable ? unlabelledTiles(*viewed).front() : metricTile(*metric, *viewed));
        }
        if (viewed->raw.analysis.truth().hasOnlyVerdicts()) {
            const QList<MetricTile> counts = unlabelledTiles(*viewed);
            tiles << verdictTile(viewed->raw.analysis.truth()) << counts.back() << counts.front();
            tiles.resize(4);
        }
    } else if (viewed != nullptr) {
        tiles = unlabelledTiles(*viewed);
        if (results.labelled() != nullptr) {
            tiles.prepend(metricTile(results.metric(), *results.labelled()));
            tiles.front().title += tr(", tuning set");
            tiles = tiles.mid(0, 4);
        }
        if (m_context.document.workspace()->task().isSound())
            measureTopChanges();
    }
    if (const std::optional<MetricTile> prevalence = prevalenceTile(); prevalence && !tiles.isEmpty())
        tiles[tiles.size() - (tiles.back().chosen ? 2 : 1)] = *prevalence;
    m_tiles.setTiles(tiles);
}

MetricTile TilesFeed::metricTile(const Metric& metric, const SetResults& set) const
{
    const Analysis& analysis = m_context.results.shown(set).analysis;
    const double value = analysis.evaluation().value(metric);
    const double raw = set.raw.analysis.evaluation().value(metric);
    MetricTile tile{.key = metric.name,
                    .title = metric.title,
                    .value = metricText(value),
                    .toolTip = metric.description,
                    .chosen = &metric == &m_context.results.metric()};
    if (std::abs(value - raw) > 1e-12) {
        tile.change = changeText(value - raw);
        tile.tone = metric.gain(raw, value) > 0 ? MetricTile::Tone::Gain : MetricTile::Tone::Loss;
        qualifyChange(tile, metric, raw, value);
    }
    if (metric.is(Metric::UnknownIsAbsent) && analysis.truth().hasUnknownCells()) {
        tile.remark = tr("takes unknown as absent");
        tile.toolTip += tr("\nThe labels leave cells unknown, and this metric takes them as absent, so it can reward "
                           "the wrong factors.");
    }
    if (metric.is(Metric::UsesThreshold) && hasOnlyVerdicts(m_context) && !tile.stressesRemark) {
        tile.remark = tile.change.isEmpty() ? tr("among the verdicts") : tr("among the same verdicts");
        const auto isSampled = [](const ClassTruth& each) { return !each.sampled.empty(); };
        if (&metric == &precisionMetric && std::ranges::any_of(analysis.truth().classes(), isSampled)) {
            tile.remark = tr("estimate, reviewed species");
            tile.toolTip += tr("\nIt covers only the species and the bands of scores that have a verdict.");
        } else {
            tile.toolTip += tr("\nIt counts only the detections that someone listened to.");
        }
    }
    if (const std::optional<FitRecord>& fit = m_context.document.work().fit;
        fit && !fit->method().is(FitMethod::NeedsLabels) && analysis.truth().isPartial() && !tile.change.isEmpty()) {
        tile.tone = MetricTile::Tone::Plain;
        tile.remark = tr("partial labels cannot judge");
        tile.toolTip += tr("\nPartial labels say nothing of what is common, so right priors can look wrong on them.");
    }
    if (!set.calibrated.analysis.factorsCanMove(metric)) {
        // Where other steps have moved it, how that was measured matters more.
        if (tile.change.isEmpty())
            tile.remark = tr("factors cannot move this");
        tile.toolTip += tr("\nA factor keeps the order within a species. Blending, smoothing, pooling, and a recording "
                           "boost or weight can move it.");
    }
    if (m_context.results.isComparing())
        tile.remark = tr("raw");
    tile.toolTip = analysis.table().task->worded(tile.toolTip);
    return tile;
}

void TilesFeed::qualifyChange(MetricTile& tile, const Metric& metric, double raw, double value) const
{
    const auto isNear = [](double a, double b) { return std::abs(a - b) < 1e-6; };
    const auto changeOf = [](const Difference& difference) { return changeText(difference.after - difference.before); };
    const std::optional<FitRecord>& record = m_context.document.work().fit;
    const FitResult fit = record && record->recipe() == m_context.results.recipe() ? record->figures() : FitResult();
    tile.toolTip += tr("\nRaw: %1. The change is measured on the rows that it was tuned on").arg(metricText(raw));

    // The same recipe gives another value on another run or with other labels, of which the fit says nothing.
    if (fit.metric == &metric && fit.fitted && fit.heldOut && isNear(fit.fitted->after, value)) {
        tile.stressesRemark = true;
        const bool isFromRaw = isNear(fit.fitted->before, raw);
        tile.remark = (isFromRaw ? tr("held out %1") : tr("last fit: held out %1")).arg(changeOf(*fit.heldOut));
        tile.toolTip +=
            tr(".\nOn recordings that the last fit had not seen: %1 from %2 (95% interval %3).")
                .arg(changeOf(*fit.heldOut), metricText(fit.heldOut->before), changeIntervalText(metric, *fit.heldOut));
        if (fit.newSites && record->isForNewSites())
            tile.remark = (isFromRaw ? tr("new sites %1") : tr("last fit: new sites %1")).arg(changeOf(*fit.newSites));
        if (fit.newSites)
            tile.toolTip += tr("\nAt sites that it had not seen: %1 (%2).")
                                .arg(changeOf(*fit.newSites), changeIntervalText(metric, *fit.newSites));
        return;
    }
    tile.remark = tr("on the rows it was tuned on");
    tile.toolTip += tr(", so new recordings will likely gain less.");
    if (tile.chosen && m_sameRows && !std::isnan(m_sameRows->gainInterval.low)) {
        tile.remark = tr("same rows: %1").arg(changeIntervalText(metric, *m_sameRows));
        tile.toolTip += tr("\nIts 95% interval, from resampling %1, is %2.")
                            .arg(counted(m_sameRows->unitCount, "recording"), changeIntervalText(metric, *m_sameRows));
    }
}

std::optional<MetricTile> TilesFeed::prevalenceTile() const
{
    const ClassValues& targets = m_context.document.work().prevalences;
    const SetResults* set = m_context.results.of(m_context.document.workspace()->exportSet());
    if (set == nullptr)
        return {};
    Tally gap;
    Tally rawGap;
    for (auto target = targets.begin(); target != targets.end(); ++target) {
        if (const int index = set->indexOf(target.key()); index >= 0) {
            gap += {100 * std::abs(m_context.results.shown(*set).shares[index].prevalence - *target), 1};
            rawGap += {100 * std::abs(set->raw.shares[index].prevalence - *target), 1};
        }
    }
    if (gap.denominator == 0)
        return {};
    const auto points = [](double value) { return QString::number(value, 'f', value < 10 ? 2 : 1); };
    return MetricTile{
        .title = set == m_context.results.viewed() ? tr("Prevalence gap") : tr("Target set's prevalence gap"),
        .value = points(gap.value()),
        .change = tr("points"),
        .remark = gap.value() == rawGap.value() ? QString() : tr("raw: %1").arg(points(rawGap.value())),
        .toolTip = tr("How far the predicted prevalence lies from its target, in percentage points: the mean over %1.")
                       .arg(counted(qint64(gap.denominator), "species", "species"))};
}

QList<MetricTile> TilesFeed::unlabelledTiles(const SetResults& set) const
{
    if (const ScoreTable& table = set.raw.analysis.table(); !table.task->isSound())
        return {{.title = tr("Rows"),
                 .value = QLocale(QLocale::English).toString(table.rows->count()),
                 .toolTip = tr("In the set in view.")}};
    struct Totals {
        qint64 detections = 0;
        qint64 species = 0;
        double prevalence = 0;
    };
    const auto totalsOf = [](const SetResults::Outcome& outcome) {
        Totals totals;
        for (std::size_t index = 0; index < outcome.shares.size(); ++index) {
            if (const ClassShare share = outcome.shares[index];
                !isNoCall(outcome.analysis.table().classes[qsizetype(index)]))
                totals = {totals.detections + share.detections, totals.species + int(share.detections > 0),
                          totals.prevalence + share.prevalence};
        }
        return totals;
    };
    const Totals now = totalsOf(m_context.results.shown(set));
    const Totals raw = totalsOf(set.raw);
    const auto count = [](qint64 number) { return QLocale(QLocale::English).toString(number); };
    const auto countTile = [&](const QString& title, qint64 number, qint64 rawNumber, const QString& tip) {
        return MetricTile{.title = title,
                          .value = count(number),
                          .remark = number == rawNumber ? QString() : tr("raw: %1").arg(count(rawNumber)),
                          .toolTip = tip};
    };
    const double changed = m_context.results.isComparing() ? 0 : m_topChanged;
    return {countTile(tr("Detections"), now.detections, raw.detections, tr("Scores at or above the threshold.")),
            {.title = tr("Top species changed"),
             .value = std::isnan(changed) ? "–" : QString::number(100 * changed, 'f', 1) + '%',
             .remark = tr("of rows"),
             .toolTip = tr("The share of rows in which the recipe puts another species first.")},
            {.title = tr("Expected species a row"),
             .value = shortNumber(now.prevalence),
             .remark = now.prevalence == raw.prevalence ? QString() : tr("raw: %1").arg(shortNumber(raw.prevalence)),
             .toolTip = tr("The sum of the predicted prevalences.")},
            countTile(tr("Species detected"), now.species, raw.species,
                      tr("Species with a score at or above the threshold."))};
}

void TilesFeed::measureInterval()
{
    const Results& results = m_context.results;
    const SetResults* set = results.labelled();
    if (set == nullptr || std::exchange(m_sameRowsRevision, results.revision()) == results.revision())
        return;
    m_intervalJob.cancel();
    m_sameRows.reset();
    const Metric& metric = results.metric();
    if (set->calibrated.analysis.evaluation().value(metric) == set->raw.analysis.evaluation().value(metric))
        return;
    m_intervalJob.start(
        [&metric, before = set->raw.analysis.only(metric), after = set->calibrated.analysis.only(metric)](
            const Task& task) { return compare(before, after, metric, 1, task).difference; },
        [this](const Difference& difference) {
            m_sameRows = difference;
            refresh();
        });
}

void TilesFeed::measureTopChanges()
{
    const SetResults& set = *m_context.results.viewed();
    if (m_job.isRunning() || m_topChangedRevision == m_context.results.revision())
        return;
    m_topChangedRevision = m_context.results.revision();
    m_job.start([before = set.raw.analysis.table(), after = set.calibrated.analysis.table()](
                    const Task& task) { return topChangedShare(before, after, task); },
                [this](double share) {
                    m_topChanged = share;
                    refresh();
                });
}

} // namespace calltune

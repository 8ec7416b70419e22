#include "app/gui/panels/tiles_feed.h"

#include "widgets/common/controls.h"

#include <QLocale>

namespace calltune {

TilesFeed::TilesFeed(Context& context, MetricTiles& tiles) : m_context(context), m_tiles(tiles)
{
    context.activity.track(m_job, Activity::Visibility::Quiet);
    connect(&context.results, &Results::rebuilt, this, &TilesFeed::refresh);
    connect(&context.results, &Results::factorChanged, this, &TilesFeed::refresh);
    connect(&context.results, &Results::comparingChanged, this, &TilesFeed::refresh);
    connect(&tiles, &MetricTiles::tileChosen, this,
            [this](const QString& key) { m_context.document.setView(&View::metric, key); });
}

void TilesFeed::refresh()
{
    const Results& results = m_context.results;
    QList<MetricTile> tiles;
    if (const SetResults* viewed = results.viewed(); viewed != nullptr && viewed == results.labelled()) {
        for (const Metric* metric : results.tileMetrics())
            tiles << metricTile(*metric, *viewed);
    } else if (viewed != nullptr) {
        tiles = unlabelledTiles(*viewed);
        if (results.labelled() != nullptr) {
            tiles.prepend(metricTile(results.metric(), *results.labelled()));
            tiles.front().title += tr(", tuning set");
            tiles.resize(4);
        }
        measureTopChanges();
    }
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
        tile.remark = tr("on the rows it was tuned on");
        tile.toolTip += tr("\nRaw: %1. The change is measured on the rows that it was tuned on, so new recordings will "
                           "likely gain less.")
                            .arg(metricText(raw));
    }
    if (metric.is(Metric::UnknownIsAbsent) && analysis.truth().hasUnknownCells()) {
        tile.remark = tr("takes unknown as absent");
        tile.toolTip += tr("\nThe labels leave cells unknown, and this metric takes them as absent, so it can reward "
                           "the wrong factors.");
    }
    if (!set.calibrated.analysis.factorsCanMove(metric)) {
        tile.remark = tr("factors cannot move this");
        tile.toolTip += tr("\nA factor keeps the order within a species. Blending, smoothing, pooling, and a recording "
                           "boost or weight can move it.");
    }
    if (m_context.results.isComparing())
        tile.remark = tr("raw");
    return tile;
}

QList<MetricTile> TilesFeed::unlabelledTiles(const SetResults& set) const
{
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
            {.title = tr("Species a row"),
             .value = shortNumber(now.prevalence),
             .remark = now.prevalence == raw.prevalence ? QString() : tr("raw: %1").arg(shortNumber(raw.prevalence)),
             .toolTip = tr("The sum of the predicted prevalences.")},
            countTile(tr("Species detected"), now.species, raw.species,
                      tr("Species with a score at or above the threshold."))};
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

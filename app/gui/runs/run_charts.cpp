#include "app/gui/runs/run_charts.h"

#include "core/charts/examples.h"
#include "core/metrics/row_mean.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QCoreApplication>

namespace calltune {
namespace {

struct RunCharts {
    Q_DECLARE_TR_FUNCTIONS(RunCharts)

public:
    static QString whyNoSpecies(const Standings& standings, const Standings::Entry* entry)
    {
        if (standings.metrics().empty())
            return tr("Which species won and lost can be seen only in a tuning set with labels.");
        if (entry == nullptr || entry->contender.variant == standings.baseline()->contender.variant)
            return tr("Choose a line that differs from the baseline, to see which species won and lost.");
        if (!entry->standing || !entry->standing->comparison)
            return entry->isStale ? tr("Comparing…") : tr("It cannot be compared with the baseline.");
        if (!entry->standing->comparison->classes.empty())
            return {};
        const Metric& metric = *standings.metrics().front();
        return &metric == &rowF1Metric || (metric.rowMean != nullptr && !metric.rowMean->isByClass)
                   ? tr("%1 does not divide by species.").arg(metric.title)
                   : tr("No species changed.");
    }
};

} // namespace

Chart wonAndLostChart(const Standings& standings, const Standings::Entry* entry, const Document& document)
{
    Chart chart{.title = RunCharts::tr("Species that won and lost"),
                .description = RunCharts::tr("Each species' part of the chosen line's gain over the baseline, the "
                                             "largest first. The parts add up to the gain."),
                .emptyText = RunCharts::whyNoSpecies(standings, entry)};
    for (QString* text : {&chart.title, &chart.description, &chart.emptyText})
        *text = document.workspace()->task().worded(*text);
    if (!chart.emptyText.isEmpty())
        return chart;
    const std::vector<ClassChange>& changes = entry->standing->comparison->classes;
    std::vector<std::pair<double, int>> sizes;
    sizes.reserve(changes.size());
    for (int index = 0; index < std::ssize(changes); ++index)
        sizes.emplace_back(std::abs(changes[index].contribution), index);

    const Theme& theme = Theme::current();
    const QString metric = standings.metrics().front()->title;
    constexpr int mostRows = 200;
    constexpr double halfBar = 0.42;
    ChartSeries bars{ChartSeries::Shape::Boxes};
    for (const int index : rowsOfHighest(sizes, mostRows)) {
        const ClassChange& change = changes[index];
        const auto row = double(chart.y.rows.size());
        chart.y.rows << document.displayName(change.name);
        bars.marks.push_back(
            {.at = {0, row - halfBar},
             .text = RunCharts::tr("%1 in %2: %3 of the gain in %4\nIts own figure goes from %5 to %6")
                         .arg(chart.y.rows.back(), entry->contender.name, changeText(change.contribution), metric,
                              metricText(change.before), metricText(change.after)),
             .to = {change.contribution, row + halfBar},
             .colour = withOpacity(change.contribution > 0 ? theme.gain : theme.loss, entry->isStale ? 0.4 : 0.9),
             .tag = index});
    }
    chart.x = {RunCharts::tr("Gain in %1").arg(metric), 1.05 * std::min(0.0, changes.back().contribution),
               1.05 * std::max(0.0, changes.front().contribution)};
    chart.series = {bars};
    return chart;
}

Chart tradeOffChart(const Standings& standings, const RunBook& book, bool byLeaderboard)
{
    using enum ChartSeries::Shape;
    // A leaderboard is taken to go the same way as the metric that the user tunes for.
    const Metric& metric = standings.metrics().empty() ? lwlrapMetric : *standings.metrics().front();
    Chart chart{.title = RunCharts::tr("Score against time"),
                .description =
                    RunCharts::tr("The line joins the runs that no other beats in both score and time. The "
                                  "big dot is the best at your rate; a run must pass the dotted line to beat it."),
                .x = {RunCharts::tr("Minutes")},
                .y = {byLeaderboard ? RunCharts::tr("Leaderboard") : metric.title}};
    std::vector<TimedScore> timed;
    for (const auto& [contender, standing, isStale] : standings.entries()) {
        const double measured = standing && !standing->values.empty() ? standing->values.front() : std::nan("");
        timed.push_back({byLeaderboard ? contender.notes.leaderboard.value_or(std::nan("")) : measured,
                         contender.minutes.value_or(std::nan(""))});
    }
    const double rate = book.rateScore / book.rateMinutes;
    const auto [frontier, best] = bestTradeOffs(timed, metric, rate);
    if (best < 0) {
        chart.emptyText = byLeaderboard ? RunCharts::tr("Type a run's leaderboard score and its minutes in the table.")
                                        : RunCharts::tr("Type a run's inference time in the table, under “Min.”");
        return chart;
    }

    const Theme& theme = Theme::current();
    ChartSeries line{Line, theme.speciesColour(0)};
    for (const int index : frontier)
        line.marks.push_back({{timed[index].minutes, timed[index].score}});
    ChartSeries beaten{Dots, theme.faintText};
    ChartSeries unbeaten{Dots, theme.speciesColour(0)};
    ChartSeries winner{BigDots, theme.gain, {}, RunCharts::tr("best")};
    chart.y.low = chart.y.high = timed[best].score;
    for (int index = 0; index < std::ssize(timed); ++index) {
        const auto [score, minutes] = timed[index];
        if (std::isnan(score + minutes))
            continue;
        const QString& name = standings.entries()[index].contender.name;
        const bool isUnbeaten = std::ranges::count(frontier, index) > 0;
        const QString verdict = index == best ? RunCharts::tr("The best at your rate")
                                : isUnbeaten  ? RunCharts::tr("No other is both faster and better")
                                              : RunCharts::tr("Another is at least as fast and as good");
        (index == best ? winner
         : isUnbeaten  ? unbeaten
                       : beaten)
            .marks.push_back({.at = {minutes, score},
                              .text = RunCharts::tr("%1: %2 in %3 minutes\n%4")
                                          .arg(name, metricText(score), shortNumber(minutes), verdict),
                              .label = name,
                              .tag = index});
        chart.x.high = std::max(chart.x.high, 1.15 * minutes);
        chart.y.low = std::min(chart.y.low, score);
        chart.y.high = std::max(chart.y.high, score);
    }
    const double margin = std::max(0.005, 0.25 * (chart.y.high - chart.y.low));
    chart.y.low -= margin;
    chart.y.high += margin;

    // It ends where it leaves the plot, since a mark beyond an axis would be drawn at its end and bend the line.
    const double slope = metric.gain(0, rate);
    ChartSeries evenLine{DottedLine, theme.gain};
    for (const double side : {-1, 1}) {
        const double room = slope * side > 0 ? chart.y.high - timed[best].score : timed[best].score - chart.y.low;
        const double minutes = std::clamp(timed[best].minutes + side * room / std::max(rate, 1e-12), 0.0, chart.x.high);
        evenLine.marks.push_back({{minutes, timed[best].score + slope * (minutes - timed[best].minutes)}});
    }
    chart.series = {evenLine, line, beaten, unbeaten, winner};
    return chart;
}

} // namespace calltune

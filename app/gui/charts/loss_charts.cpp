#include "app/gui/charts/chart_pages.h"
#include "core/base/text.h"
#include "core/charts/losses.h"
#include "widgets/common/controls.h"

#include <QCoreApplication>

#include <numeric>

namespace calltune {
namespace {

/// The charts of all labelled classes.
struct LossPage {
    Q_DECLARE_TR_FUNCTIONS(LossPage)

public:
    static constexpr int mostRows = 200;
    static constexpr double halfBar = 0.42;

    ChartLook look;
    ScoreTable table;
    Scored scored;

    QString nameOf(int classIndex) const { return look.nameOf(table.classes[classIndex]); }

    /// The classes with the highest values above 0.
    static std::vector<int> leading(const std::vector<double>& values)
    {
        std::vector<std::pair<double, int>> pairs;
        for (int index = 0; index < std::ssize(values); ++index) {
            if (values[index] > 0)
                pairs.emplace_back(values[index], index);
        }
        return rowsOfHighest(std::move(pairs), mostRows);
    }

    Examples examplesIn(const std::vector<int>& rows, int classIndex) const
    {
        return {Set::Tuning, table.classes[classIndex], placesOf(rows, *scored.truth, *table.rows)};
    }

    LinkedChart outranking(const Task& task) const
    {
        constexpr int mostRivals = 5;
        const std::vector<std::vector<Rival>> rivals = rivalsOfClasses(scored, mostRivals, task);
        std::vector<double> totals(rivals.size());
        for (std::size_t index = 0; index < rivals.size(); ++index) {
            for (const Rival rival : rivals[index])
                totals[index] += rival.rowCount;
        }
        Chart chart{.title = tr("Which species outrank which"),
                    .description = tr("A line for each labelled species, with the five that most often score higher "
                                      "where it is present and they are not labelled so."),
                    .x = {tr("Rows in which each rival scores higher")},
                    .series = {{ChartSeries::Shape::Boxes}}};
        for (const int index : leading(totals)) {
            const auto row = double(chart.y.rows.size());
            chart.y.rows << nameOf(index);
            double left = 0;
            for (const auto [rival, rowCount] : rivals[index]) {
                const QString& className = table.classes[rival];
                chart.series.front().marks.push_back(
                    {{left, row - halfBar},
                     tr("%1 outranks %2 in %3 of its %4")
                         .arg(nameOf(rival), nameOf(index), QString::number(rowCount),
                              counted(std::ssize(scored.truth->classes()[index].present), "row")),
                     {left + rowCount, row + halfBar},
                     nameOf(rival),
                     withOpacity(look.colourOf(className), look.hasLane(className) ? 0.9 : 0.35),
                     index * maxClasses + rival});
                left += rowCount;
            }
            chart.x.high = std::max(chart.x.high, left);
        }
        if (chart.y.rows.isEmpty())
            chart.emptyText = tr("No species outranks a labelled one.");
        return {chart, [*this](int tag) {
                    return examplesIn(outrankedRows(scored, tag / maxClasses, tag % maxClasses), tag / maxClasses);
                }};
    }

    LinkedChart lost(const Metric& metric, const std::vector<Tally>& tallies) const
    {
        const std::vector<double> losses = lossesByClass(tallies, metric);
        const double total = std::reduce(losses.begin(), losses.end());
        Chart chart{.title = tr("Share of the lost %1").arg(metric.title),
                    .description =
                        tr("How the distance from a perfect %1 divides among the species.").arg(metric.title),
                    .note = tr("%1 in all").arg(metricText(total)),
                    .x = {tr("Percent of the loss")},
                    .series = {{ChartSeries::Shape::Boxes}}};
        for (const int index : leading(losses)) {
            const auto row = double(chart.y.rows.size());
            const double percent = 100 * losses[index] / total;
            chart.y.rows << nameOf(index);
            chart.series.front().marks.push_back(
                {{0, row - halfBar},
                 tr("%1 loses %2 of %3: %4% of the loss\nIts own figure is %5, and it is present in %6")
                     .arg(nameOf(index), metricText(losses[index]), metric.title, shortNumber(percent),
                          metricText(tallies[index].value()),
                          counted(std::ssize(scored.truth->classes()[index].present), "row")),
                 {percent, row + halfBar},
                 {},
                 withOpacity(look.colourOf(table.classes[index]), look.hasLane(table.classes[index]) ? 0.9 : 0.35),
                 index});
            chart.x.high = std::max(chart.x.high, 1.03 * percent);
        }
        if (chart.y.rows.isEmpty())
            chart.emptyText = tr("Nothing is lost.");
        return {chart, [*this, &metric](int index) {
                    const Calibration calibration = scored.columns[index].calibration;
                    std::vector<int> rows =
                        &metric == &lwlrapMetric ? outrankedRows(scored, index) : std::vector<int>();
                    if (rows.empty())
                        rows = RankedCells(scored, index).worstRows(calibration, rankedExampleCount);
                    return examplesIn(rows, index);
                }};
    }
};

} // namespace

ChartWork lossCharts(const Context& context)
{
    const SetResults* set = context.results.labelled();
    if (set == nullptr)
        return missingCharts(LossPage::tr("All species"), whyUnlabelled(context));
    const Analysis& analysis = context.results.shown(*set).analysis;
    const Metric& metric = context.results.metric();
    return [page = LossPage{ChartLook(context), analysis.table(), analysis.evaluation().scored()}, &metric,
            tallies = analysis.evaluation().classTallies(metric)](ChartMemory&, const Task& task) {
        if (!tallies.empty())
            return std::vector{page.outranking(task), page.lost(metric, tallies)};
        // Row F1 does not divide by class. Its nearest relative does.
        const Evaluation other(page.table, page.scored.truth, page.scored.threshold, {&microF1Metric}, task);
        return std::vector{page.outranking(task), page.lost(microF1Metric, other.classTallies(microF1Metric))};
    };
}

} // namespace calltune

#include "app/gui/season/split_charts.h"

#include "app/gui/season/season_grid.h"
#include "core/base/text.h"
#include "widgets/common/controls.h"

#include <QCoreApplication>

namespace calltune {
namespace {

struct SplitPage {
    Q_DECLARE_TR_FUNCTIONS(SplitPage)

public:
    ChartLook look;
    std::shared_ptr<const RecordingPlaces> places;
    RecordingFilter filter;
    const Metric* metric;
    ScoreTable table;
    Scored scored;
    std::optional<Scored> raw; ///< If it differs.

    SplitMetrics measure(const Scored& which, SeasonSplit split, const Task& task) const
    {
        return splitMetrics(which, *table.rows, {metric}, *places, split, filter, task);
    }

    /// The group's labelled recordings, from the one with the most errors.
    Examples examplesOf(const RecordingGroups& groups, int group) const
    {
        const std::vector<RecordingSummary> summaries = summariseRecordings(table, table, &scored, scored.threshold);
        std::vector<std::pair<double, int>> errors;
        for (int recording = 0; recording < std::ssize(summaries); ++recording) {
            if (groups.ofRecording[recording] == group && summaries[recording].errors >= 0)
                errors.emplace_back(summaries[recording].errors, recording);
        }
        Examples examples;
        for (const int recording : rowsOfHighest(std::move(errors), rankedExampleCount))
            examples.places.push_back({table.rows->recordings()[recording], wholeRecording});
        return examples;
    }

    LinkedChart chartBy(SeasonSplit split, double overall, const Task& task) const
    {
        constexpr double halfBar = 0.42;
        const SplitMetrics found = measure(scored, split, task);
        const std::vector<GroupMeasures> before = raw ? measure(*raw, split, task).measured : found.measured;
        Chart chart{.title = tr("%1 by %2").arg(metric->title, split.columns().front()),
                    .description =
                        tr("The metric on each group's recordings alone. The dotted line is that of all of them, and a "
                           "dot the raw scores'. A group with few labels says little: point at it to see how many."),
                    .note = tr("all: %1").arg(metricText(overall)),
                    .x = {.high = 1e-3},
                    .series = {{ChartSeries::Shape::Boxes, withOpacity(look.theme.speciesColour(0), 0.55)},
                               {ChartSeries::Shape::Dots, look.theme.text, {}, raw ? tr("raw") : QString()},
                               {ChartSeries::Shape::DottedLine, look.theme.faintText}}};
        for (std::size_t index = 0; index < before.size(); ++index) {
            const GroupMeasures& group = found.measured[index];
            const SeasonKey& key = found.keys[group.group];
            const auto row = double(index);
            const double value = group.values.front();
            const double rawValue = before[index].values.front();
            chart.y.rows << (split.bySite ? siteTitle(places->sites()[key.site]) : periodText(split.period, key.date));
            const QString text =
                tr("%1: %2 %3%4\n%5 present in %6 of %7")
                    .arg(chart.y.rows.back(), metric->title, metricText(value),
                         raw ? tr(", raw %1").arg(metricText(rawValue)) : QString(), counted(group.present, "label"),
                         counted(group.rows, "row"), counted(group.recordings, "recording"));
            // With nothing to measure it is an empty line, which must not read as a bar of 0.
            const bool isKnown = std::isfinite(value);
            chart.y.rows.back() += "   " + metricText(value);
            chart.series[0].marks.push_back({{0, row - halfBar},
                                             text,
                                             {isKnown ? value : 1e9, row + halfBar},
                                             isKnown ? QString() : tr("nothing to measure"),
                                             isKnown ? QColor() : QColor(Qt::transparent),
                                             group.group});
            if (raw && std::isfinite(rawValue))
                chart.series[1].marks.push_back({{rawValue, row}});
            chart.x.high = std::fmax(chart.x.high, 1.05 * std::fmax(value, rawValue));
        }
        if (std::isfinite(overall))
            chart.series[2].marks = {{{overall, -0.5}}, {{overall, double(before.size()) - 0.5}}};
        return {chart, [page = *this, groups = found.groups](int group) { return page.examplesOf(groups, group); }};
    }
};

} // namespace

ChartWork splitCharts(const Context& context, Period period)
{
    const QString title = QObject::tr("The metric by site and date");
    const SetResults* set = context.results.labelled();
    if (set == nullptr)
        return missingCharts(title, whyUnlabelled(context).section('\n', 0, 0));
    const Analysis& shown = context.results.shown(*set).analysis;
    SplitPage page{ChartLook(context),        context.places.places(), context.document.view().filter,
                   &context.results.metric(), shown.table(),           shown.evaluation().scored()};
    if (shown.evaluation().value(*page.metric) != set->raw.analysis.evaluation().value(*page.metric))
        page.raw = set->raw.analysis.evaluation().scored();
    return
        [page, title, period = period == Period::None ? Period::Day : period](ChartMemory& memory, const Task& task) {
            const std::vector<GroupMeasures> all = page.measure(page.scored, {}, task).measured;
            if (all.empty())
                return missingCharts(title, QObject::tr("No labelled recording passes the filter."))(memory, task);
            return std::vector{page.chartBy({.bySite = true}, all.front().values.front(), task),
                               page.chartBy({.period = period}, all.front().values.front(), task)};
        };
}

} // namespace calltune

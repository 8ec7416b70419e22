#include "app/gui/charts/chart_pages.h"
#include "app/gui/fitting/prevalences.h"
#include "widgets/common/controls.h"

#include <QCoreApplication>

namespace calltune {
namespace {

/// The charts that need no labels.
struct ShiftPage {
    Q_DECLARE_TR_FUNCTIONS(ShiftPage)

public:
    using Shape = ChartSeries::Shape;

    /// One set's scores as shown, and raw.
    struct Scores {
        Set set;
        ScoreTable table;
        ScoreTable raw;
        std::vector<ClassShare> shares;
        std::vector<ClassShare> rawShares;
        QHash<QString, int> classIndex;
    };

    /// One class of a scatter of prevalences.
    struct Dot {
        QPointF at;
        QPointF raw;
    };

    ChartLook look;
    QString chosen;
    Set viewed;
    std::array<std::optional<Scores>, 2> sets;
    /// One for each class of the viewed set; NaN where there is none.
    std::vector<double> references;
    bool areTargets = false;

    static std::function<Examples(int)> linkTo(const Scores& scores)
    {
        return [set = scores.set, table = scores.table](int index) {
            return Examples{set, table.classes[index], highestPlaces(table, index, rankedExampleCount)};
        };
    }

    static QString percent(double share) { return shortNumber(100 * share) + '%'; }

    /// The `most` classes that weigh most, with the chosen one among them. More would only blot the chart.
    template <typename Weigh>
    std::vector<int> weightiest(const ScoreTable& table, int most, Chart& chart, const Weigh& weigh) const
    {
        std::vector<std::pair<double, int>> weights;
        for (int index = 0; index < table.classCount(); ++index) {
            if (const double weight = weigh(index); weight > 0 && !isNoCall(table.classes[index]))
                weights.emplace_back(table.classes[index] == chosen ? HUGE_VAL : weight, index);
        }
        if (std::ssize(weights) > most)
            chart.description += tr(" These are the commonest %1 of %2 species.").arg(most).arg(weights.size());
        std::vector<int> classes = rowsOfHighest(std::move(weights), most);
        std::ranges::sort(classes);
        return classes;
    }

    /// `dotOf` gives a NaN for a class that has no dot.
    template <typename DotOf>
    LinkedChart scatter(Chart chart, const Scores& scores, const DotOf& dotOf) const
    {
        constexpr int mostDots = 300;
        ChartSeries raw{Shape::Dots, withOpacity(look.theme.faintText, 0.3)};
        ChartSeries dots{Shape::Dots};
        ChartSeries big{Shape::BigDots};
        std::vector<double> values;
        const auto weigh = [&](int index) { return dotOf(index).raw.x() + dotOf(index).raw.y(); };
        for (const int index : weightiest(scores.table, mostDots, chart, weigh)) {
            const Dot dot = dotOf(index);
            const QString& className = scores.table.classes[index];
            ChartMark mark{.at = dot.at,
                           .text = tr("%1: %2 against %3\n%4 against %5")
                                       .arg(look.nameOf(className), percent(dot.at.y()), percent(dot.at.x()),
                                            chart.y.title, chart.x.title.toLower()),
                           .label = className == chosen ? look.nameOf(className) : QString(),
                           .colour = look.colourOf(className),
                           .tag = index};
            if (dot.raw != dot.at) {
                raw.name = tr("raw");
                raw.marks.push_back({dot.raw});
                mark.text += tr("\nRaw: %1 against %2").arg(percent(dot.raw.y()), percent(dot.raw.x()));
            }
            (className == chosen ? big : dots).marks.push_back(mark);
            values.insert(values.end(), {dot.at.x(), dot.at.y(), dot.raw.x(), dot.raw.y()});
        }
        std::erase(values, 0);
        if (values.empty())
            return {chart};
        // Whole decades hold still through most of a drag.
        const double high = std::pow(10, std::ceil(std::log10(std::ranges::max(values))));
        const double low =
            std::clamp(std::pow(10, std::floor(std::log10(std::ranges::min(values)))), high / 1e6, high / 10);
        chart.x = {chart.x.title, low, high, true};
        chart.y = {chart.y.title, low, high, true};
        chart.series = {{Shape::DottedLine, look.theme.faintText, {{{low, low}}, {{high, high}}}}, raw, dots, big};
        chart.description += tr(" A share of 0 is drawn on the edge.");
        chart.emptyText.clear();
        return {chart, linkTo(scores)};
    }

    LinkedChart againstTargets() const
    {
        const Scores& scores = *sets[int(viewed)];
        const Chart chart{.title = tr("Prevalence"),
                          .description = tr("Each species' predicted share of rows against its target or, where there "
                                            "are no targets, against its share in the labels. A species above the "
                                            "dotted line is predicted too often."),
                          .emptyText =
                              tr("This needs target prevalences, or full labels. Give targets in the Tune menu."),
                          .x = {areTargets ? tr("Target") : tr("In the labels")},
                          .y = {tr("Predicted")}};
        return scatter(chart, scores, [&](int index) {
            return Dot{{references[index], scores.shares[index].prevalence},
                       {references[index], scores.rawShares[index].prevalence}};
        });
    }

    LinkedChart betweenSets() const
    {
        const auto& [tuning, target] = sets;
        const Chart chart{.title = tr("Between the sets"),
                          .description =
                              tr("Each species' predicted share of rows in the target set against that in the "
                                 "tuning set. Far from the dotted line, what was tuned may not carry over."),
                          .emptyText = tr("This needs scores of the same species in a tuning set and a target set."),
                          .x = {tr("Tuning set")},
                          .y = {tr("Target set")}};
        if (!tuning || !target)
            return {chart};
        return scatter(chart, *target, [&](int index) {
            const int other = tuning->classIndex.value(target->table.classes[index], -1);
            return other < 0 ? Dot{{}, {std::nan(""), 0}}
                             : Dot{{tuning->shares[other].prevalence, target->shares[index].prevalence},
                                   {tuning->rawShares[other].prevalence, target->rawShares[index].prevalence}};
        });
    }

    LinkedChart percentiles(PercentileCache& cache, const Task& task) const
    {
        constexpr int mostColumns = 240;
        const Scores& scores = *sets[int(viewed)];
        Chart chart{.title = tr("Logit percentiles"),
                    .description =
                        tr("For each species, raw on the left and calibrated on the right: the box spans the "
                           "middle half of its logits, and the line the 1st to the 99th percentile."),
                    .x = {.title = tr("Species, by raw median"), .hasTicks = false},
                    .y = {tr("Logit"), -1, 1}};
        struct Entry {
            int classIndex;
            Percentiles raw;
            Percentiles now;
        };
        std::vector<Entry> entries;
        const auto weigh = [&](int index) {
            return scores.rawShares[index].prevalence + 1e-12 * scores.raw.columns[index].data->size();
        };
        for (const int index : weightiest(scores.table, mostColumns, chart, weigh)) {
            task.check();
            const std::optional<Percentiles> raw = cache.logitsOf(scores.raw.columns[index]);
            if (const std::optional<Percentiles> now = cache.logitsOf(scores.table.columns[index]); raw && now)
                entries.push_back({index, *raw, *now});
        }
        cache.dropUnused();
        std::ranges::stable_sort(entries, std::greater(), [](const Entry& entry) { return entry.raw[2]; });

        ChartSeries before{Shape::Boxes, look.theme.faintText, {}, tr("raw")};
        ChartSeries after{Shape::Boxes, look.theme.speciesColour(0), {}, tr("calibrated")};
        ChartSeries named{Shape::Dots, look.theme.text};
        // Opaque, since Qt hands each tall translucent fill to other threads, and there are a thousand of them.
        const auto faded = [&](const QColor& colour, float opacity) {
            const QColor& back = look.theme.window;
            return QColor::fromRgbF(std::lerp(back.redF(), colour.redF(), opacity),
                                    std::lerp(back.greenF(), colour.greenF(), opacity),
                                    std::lerp(back.blueF(), colour.blueF(), opacity));
        };
        const auto listed = [](const Percentiles& values) {
            QStringList texts;
            for (const double value : values)
                texts << QString::number(value, 'f', 1);
            return texts.join(", ");
        };
        for (int column = 0; column < std::ssize(entries); ++column) {
            const auto& [index, raw, now] = entries[column];
            const QString name = look.nameOf(scores.table.classes[index]);
            const QString text =
                tr("%1: percentiles 1, 25, 50, 75 and 99\nRaw: %2\nCalibrated: %3").arg(name, listed(raw), listed(now));
            constexpr double boxWidth = 0.4;
            const auto add = [&](ChartSeries& series, const Percentiles& values, double left, int classIndex) {
                const double middle = left + boxWidth / 2;
                series.marks.push_back(
                    {.at = {middle, values[0]}, .to = {middle, values[4]}, .colour = faded(series.colour, 0.4F)});
                series.marks.push_back({.at = {left, values[1]},
                                        .text = text,
                                        .to = {left + boxWidth, values[3]},
                                        .colour = faded(series.colour, &series == &before ? 0.6F : 1),
                                        .tag = classIndex});
                for (const double value : values) {
                    if (std::isfinite(value)) {
                        chart.y.low = std::min(chart.y.low, 2 * std::floor(value / 2));
                        chart.y.high = std::max(chart.y.high, 2 * std::ceil(value / 2));
                    }
                }
            };
            add(before, raw, column + 0.5 - boxWidth, index);
            add(after, now, column + 0.5, index);
            if (scores.table.classes[index] == chosen)
                named.marks.push_back(
                    {.at = {column + 0.5 + boxWidth / 2, now[4]}, .text = text, .label = name, .tag = index});
        }
        chart.x.high = std::max(1.0, double(entries.size()));
        chart.series = {before, after, named};
        if (entries.empty())
            chart.emptyText = tr("No species has a score.");
        return {chart, linkTo(scores)};
    }
};

} // namespace

ChartWork shiftCharts(const Context& context)
{
    const Results& results = context.results;
    if (results.viewed() == nullptr)
        return missingCharts(ShiftPage::tr("No labels"), whyUnlabelled(context));
    const ClassValues& targets = context.document.work().prevalences;
    ShiftPage page{ChartLook(context), chartedSpecies(context), context.document.view().set};
    for (const Set set : {Set::Tuning, Set::Target}) {
        if (const SetResults* of = results.of(set)) {
            const auto& [analysis, shares] = results.shown(*of);
            page.sets[int(set)] = {set,    analysis.table(), of->raw.analysis.table(),
                                   shares, of->raw.shares,   of->classIndex};
        }
    }
    for (const QString& className : results.viewed()->raw.analysis.table().classes) {
        page.references.push_back(referencePrevalence(context, className));
        page.areTargets = page.areTargets || page.references.back() == targets.value(className, -1);
    }
    return [page](ChartMemory& memory, const Task& task) {
        return std::vector{page.againstTargets(), page.betweenSets(), page.percentiles(memory.percentiles, task)};
    };
}

} // namespace calltune

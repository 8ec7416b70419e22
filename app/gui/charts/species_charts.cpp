#include "app/gui/charts/chart_pages.h"
#include "core/base/text.h"
#include "widgets/common/controls.h"

#include <QCoreApplication>

namespace calltune {
namespace {

/// The charts of one labelled class.
struct SpeciesPage {
    Q_DECLARE_TR_FUNCTIONS(SpeciesPage)

public:
    using Shape = ChartSeries::Shape;

    /// One class's cells, and the calibration to read them through.
    struct Side {
        std::shared_ptr<const RankedCells> cells;
        Calibration calibration = Calibration();
    };

    ChartLook look;
    QString className;
    int classIndex;
    ScoreTable table;
    Scored scored;
    bool isComparing;
    Side shown;
    Side raw;

    QColor colour() const { return look.hasLane(className) ? look.colourOf(className) : look.theme.speciesColour(0); }
    ChartSeries diagonal() const { return {Shape::DottedLine, look.theme.faintText, {{{0, 0}}, {{1, 1}}}}; }

    template <typename RowsOf>
    std::function<Examples(int)> linkTo(const RowsOf& rowsOf) const
    {
        return [rowsOf, name = className, truth = scored.truth, rows = table.rows](int tag) {
            return Examples{Set::Tuning, name, placesOf(rowsOf(tag), *truth, *rows)};
        };
    }

    /// For marks whose tag is a position among the ranked cells.
    std::function<Examples(int)> linkNearby() const
    {
        constexpr int neighbours = 30;
        return linkTo([cells = shown.cells](int tag) { return cells->rowsNear(tag, neighbours); });
    }

    QString figureOf(const Metric& metric) const
    {
        const ClassSample sample(*scored.truth, classIndex, scored.columns[classIndex]);
        return metricText(metric.tally(sample, {&shown.calibration, 1}, scored.threshold).front().value());
    }

    /// Fills a chart with the curve and the operating point, placed by `place`.
    LinkedChart withCurve(Chart chart, const std::vector<CurvePoint>& curve, QPointF (*place)(const CurvePoint&)) const
    {
        const auto markOf = [&](const CurvePoint& point, const QString& cut) {
            return ChartMark{.at = place(point),
                             .text = tr("%1: precision %2, recall %3\n%4 of %5 found, with %6")
                                         .arg(cut, point.passed > 0 ? metricText(point.precision) : "–",
                                              metricText(point.recall), QString::number(point.hits),
                                              QString::number(shown.cells->presentCount()),
                                              counted(point.passed - point.hits, "false alarm")),
                             .tag = std::max(0, point.passed - 1)};
        };
        ChartSeries line{Shape::Line, colour(), {{place({.precision = curve.front().precision})}}};
        for (const CurvePoint& point : curve) {
            const double score = shown.calibration.probability(shown.cells->cells()[point.passed - 1].score);
            line.marks.push_back(markOf(point, tr("From a score of %1").arg(shortNumber(score))));
        }
        const CurvePoint operating = shown.cells->operatingPoint(shown.calibration, scored.threshold);
        chart.series.push_back(std::move(line));
        chart.series.push_back({Shape::BigDots,
                                look.theme.text,
                                {markOf(operating, tr("At the threshold of %1").arg(shortNumber(scored.threshold)))}});
        return {std::move(chart), linkNearby()};
    }

    LinkedChart precisionRecall(const std::vector<CurvePoint>& curve) const
    {
        Chart chart{.title = tr("Precision–recall"),
                    .description = tr("Precision against recall at every cut. The dot is the threshold. A factor moves "
                                      "the dot, and leaves the curve as it is. AP is the average precision."),
                    .x = {tr("Recall")},
                    .y = {tr("Precision")}};
        if (shown.cells->presentCount() == 0) {
            chart.emptyText = tr("No label says that it is present.");
            return {chart};
        }
        chart.note = tr("AP %1").arg(figureOf(cmapMetric));
        return withCurve(chart, curve, [](const CurvePoint& point) { return QPointF(point.recall, point.precision); });
    }

    /// In place of the charts that need recall.
    LinkedChart precisionByCut(const std::vector<CurvePoint>& curve) const
    {
        const auto markOf = [](const CurvePoint& point, double score) {
            return ChartMark{.at = {score, point.precision},
                             .text = tr("From a score of %1: precision %2\n%3 right among %4")
                                         .arg(shortNumber(score), metricText(point.precision),
                                              QString::number(point.hits), counted(point.passed, "verdict")),
                             .tag = point.passed - 1};
        };
        ChartSeries line{Shape::Line, colour()};
        for (const CurvePoint& point : curve)
            line.marks.push_back(
                markOf(point, shown.calibration.probability(shown.cells->cells()[point.passed - 1].score)));
        ChartSeries dot{Shape::BigDots, look.theme.text};
        if (const CurvePoint point = shown.cells->operatingPoint(shown.calibration, scored.threshold); point.passed > 0)
            dot.marks.push_back(markOf(point, scored.threshold));
        const Chart chart{.title = tr("Precision"),
                          .description =
                              tr("The share of right detections from each score up. A sampled verdict "
                                 "counts for all the detections that it stands for. The dot is the "
                                 "threshold. Verdicts say nothing of what was missed, so there is no recall."),
                          .x = {tr("Score")},
                          .y = {tr("Precision")},
                          .series = {line, dot}};
        return {chart, linkNearby()};
    }

    LinkedChart roc(const std::vector<CurvePoint>& curve) const
    {
        Chart chart{.title = tr("ROC"),
                    .description = tr("The share of present rows that pass each cut, against that of absent rows. The "
                                      "dot is the threshold, and the dotted line is chance."),
                    .x = {tr("False alarm rate")},
                    .y = {tr("Recall")}};
        if (shown.cells->presentCount() == 0 || shown.cells->absentCount() == 0) {
            chart.emptyText = tr("This needs a row where it is present, and one where it is known to be absent.");
            return {chart};
        }
        chart.note = tr("AUC %1").arg(figureOf(macroAucMetric));
        // A detection list ends early. What it leaves out is tied, and the area counts that as a straight line.
        const QPointF end(curve.back().falseAlarmRate, curve.back().recall);
        chart.series = {diagonal(), {Shape::DottedLine, colour(), {{end}, {{1, 1}}}}};
        return withCurve(chart, curve,
                         [](const CurvePoint& point) { return QPointF(point.falseAlarmRate, point.recall); });
    }

    LinkedChart reliability() const
    {
        constexpr int binCount = 10;
        Chart chart{.title = tr("Reliability"),
                    .description = tr("How often the species is present among rows of each score. Scores that mean "
                                      "what they say lie on the dotted line."),
                    .x = {tr("Score")},
                    .y = {tr("Share present")},
                    .series = {diagonal()}};
        std::vector<std::pair<std::shared_ptr<const RankedCells>, CellBin>> linked;
        const auto add = [&](const Side& side, const QString& name, Shape shape, const QColor& ink) {
            ChartSeries line{shape, ink, {}, name};
            ChartSeries dots{Shape::Dots, ink};
            for (const CellBin& bin : side.cells->bins(side.calibration, binCount)) {
                if (bin.cells.size() == 0)
                    continue;
                const QPointF at(bin.meanProbability, bin.presentShare);
                line.marks.push_back({at});
                dots.marks.push_back(
                    {.at = at,
                     .text = tr("Scores from %1 to %2, %3: present in %4 of %5\nThe scores say %6, "
                                "and the labels %7")
                                 .arg(shortNumber(bin.low), shortNumber(bin.high), name, QString::number(bin.present),
                                      counted(bin.cells.size(), "row"), metricText(at.x()), metricText(at.y())),
                     .tag = int(linked.size())});
                linked.emplace_back(side.cells, bin);
            }
            chart.series.insert(chart.series.end(), {line, dots});
        };
        const bool isRaw = shown.cells == raw.cells && shown.calibration == raw.calibration;
        if (!isRaw)
            add(raw, tr("raw"), Shape::ThinLine, look.theme.faintText);
        add(shown, isRaw ? tr("raw") : tr("calibrated"), Shape::Line, colour());
        return {chart, linkTo([linked](int tag) { return linked[tag].first->rowsIn(linked[tag].second); })};
    }

    LinkedChart histograms() const
    {
        constexpr int binCount = 25;
        constexpr double base = 0.5;
        const std::vector<CellBin> bins = shown.cells->bins(shown.calibration, binCount);
        const auto tallest = std::ranges::max(bins, {}, [](const CellBin& bin) { return bin.cells.size(); });
        const double top = std::max(10.0, 1.3 * tallest.cells.size());
        ChartSeries absent{Shape::Boxes, withOpacity(look.theme.faintText, 0.55), {}, tr("absent")};
        ChartSeries present{Shape::Boxes, colour(), {}, tr("present")};
        for (int index = 0; index < binCount; ++index) {
            const CellBin& bin = bins[index];
            const auto add = [&](ChartSeries& series, int count, int other, int tag) {
                // The taller bar shows above the shorter one, so neither hides the other.
                const bool isOnTop = count > other || (count == other && &series == &absent);
                if (count > 0)
                    series.marks.push_back({.at = {bin.low, isOnTop && other > 0 ? other : base},
                                            .text = tr("Scores from %1 to %2: %3 in %4")
                                                        .arg(shortNumber(bin.low), shortNumber(bin.high), series.name,
                                                             counted(count, "row")),
                                            .to = {bin.high, double(count)},
                                            .tag = tag});
            };
            add(absent, bin.absent(), bin.present, 2 * index);
            add(present, bin.present, bin.absent(), 2 * index + 1);
        }
        const qint64 unlisted =
            shown.cells->presentCount() + shown.cells->absentCount() - std::ssize(shown.cells->cells());
        const Chart chart{
            .title = tr("Scores"),
            .description =
                tr("How many present and absent rows have each score, on a logarithmic scale. Both bars of a score "
                   "start at the bottom, with the shorter in front. The line is the threshold.") +
                (unlisted > 0 ? tr(" The detection list has no score for %1.").arg(counted(unlisted, "row"))
                              : QString()),
            .x = {isComparing ? tr("Raw score") : tr("Score")},
            .y = {tr("Rows"), base, top, true},
            .series = {absent,
                       present,
                       {Shape::ThinLine, look.theme.text, {{{scored.threshold, base}}, {{scored.threshold, top}}}}}};
        return {chart,
                linkTo([cells = shown.cells, bins](int tag) { return cells->rowsIn(bins[tag / 2], tag % 2 == 1); })};
    }
};

} // namespace

ChartWork speciesCharts(const Context& context)
{
    const SetResults* set = context.results.labelled();
    if (set == nullptr)
        return missingCharts(SpeciesPage::tr("Species"), whyUnlabelled(context));
    const QString className = chartedSpecies(context);
    const QString name = context.document.displayName(className);
    const int index = set->indexOf(className);
    if (index < 0)
        return missingCharts(name, SpeciesPage::tr("The tuning set has no scores of this species. Choose another."));

    const Analysis& analysis = context.results.shown(*set).analysis;
    const SpeciesPage blank{
        ChartLook(context),           className, index, analysis.table(), analysis.evaluation().scored(),
        context.results.isComparing()};
    return [blank, name, raw = set->raw.analysis.evaluation().scored()](ChartMemory& memory, const Task& task) {
        const int classIndex = blank.classIndex;
        const auto sideOf = [&](const Scored& scored) {
            const Calibration calibration = scored.columns[classIndex].calibration;
            for (const auto& cells : {memory.raw, memory.shown}) {
                if (cells && cells->areOf(scored, classIndex))
                    return SpeciesPage::Side{cells, calibration};
            }
            task.check();
            return SpeciesPage::Side{std::make_shared<const RankedCells>(scored, classIndex), calibration};
        };
        SpeciesPage page = blank;
        page.raw = sideOf(raw);
        memory.raw = page.raw.cells;
        page.shown = sideOf(page.scored);
        memory.shown = page.shown.cells;
        if (page.shown.cells->cells().empty())
            return missingCharts(name, SpeciesPage::tr("No row has both a score and a label for this species. Choose "
                                                       "another."))(memory, task);
        constexpr double resolution = 0.006;
        const std::vector<CurvePoint> curve = page.shown.cells->curve(resolution);
        if (page.scored.truth->hasOnlyVerdicts())
            return std::vector{page.precisionByCut(curve), page.reliability(), page.histograms()};
        return std::vector{page.precisionRecall(curve), page.roc(curve), page.reliability(), page.histograms()};
    };
}

} // namespace calltune

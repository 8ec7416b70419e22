#include "app/gui/review/threshold_pane.h"

#include "core/base/text.h"
#include "core/exports/export.h"
#include "core/fit/thresholds.h"
#include "widgets/charts/chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/review/verdict_look.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QLabel>
#include <QToolButton>

namespace calltune {
namespace {

std::vector<ChartSeries> verdictDots(std::span<const Verdict> verdicts)
{
    std::vector<ChartSeries> dots{{ChartSeries::Shape::Dots, withOpacity(verdictColour(Presence::Absent), 0.7)},
                                  {ChartSeries::Shape::Dots, withOpacity(verdictColour(Presence::Present), 0.7)}};
    for (const Verdict& verdict : verdicts) {
        dots[int(verdict.isRight)].marks.push_back(
            {{std::min(1.0, verdict.score), double(verdict.isRight)},
             ThresholdPane::tr("Score %1: %2\nIt stands for %3 of the detections")
                 .arg(shortNumber(verdict.score), verdictText(verdict.isRight ? Presence::Present : Presence::Absent),
                      shortNumber(verdict.weight))});
    }
    return dots;
}

/// The edges of the curve's interval, and the curve.
std::vector<ChartSeries> fittedLines(const PrecisionCurve& curve, double lowest)
{
    const QColor colour = Theme::current().speciesColour(0);
    const ChartSeries edge{ChartSeries::Shape::ThinLine, withOpacity(colour, 0.5)};
    std::vector<ChartSeries> lines{edge, edge, {ChartSeries::Shape::Line, colour}};
    constexpr int steps = 60;
    for (int step = 0; step <= steps; ++step) {
        const double score = std::clamp(std::lerp(lowest, 1.0, double(step) / steps), 1e-4, 0.999);
        const Interval interval = curve.chanceIntervalAt(score);
        lines[0].marks.push_back({{score, interval.low}});
        lines[1].marks.push_back({{score, interval.high}});
        lines[2].marks.push_back({{score, curve.chanceAt(score)},
                                  ThresholdPane::tr("At a score of %1, right with a chance of %2 (%3 to %4)")
                                      .arg(shortNumber(score), metricText(curve.chanceAt(score)),
                                           metricText(interval.low), metricText(interval.high))});
    }
    return lines;
}

Chart chanceChart(std::span<const Verdict> verdicts, const ClassThreshold& found, double precision)
{
    using Shape = ChartSeries::Shape;
    const Theme& theme = Theme::current();
    Chart chart{.title = ThresholdPane::tr("Chance of being right"),
                .description = ThresholdPane::tr(
                    "The sampled verdicts, and the logistic curve through them with its 95% interval. The dotted line "
                    "is the wanted precision. The threshold lies where the two meet, and its interval is shaded."),
                .x = {ThresholdPane::tr("Score before the factor")},
                .y = {{}, -0.04, 1.04}};
    if (found.threshold) {
        chart.series = {{Shape::Boxes,
                         withOpacity(theme.text, 0.12),
                         {{.at = {found.interval.low, 0}, .to = {found.interval.high, 1}}}},
                        {Shape::ThinLine, theme.text, {{{*found.threshold, 0}}, {{*found.threshold, 1}}}}};
    }
    chart.series.push_back({Shape::DottedLine, theme.faintText, {{{0, precision}}, {{1, precision}}}});
    if (found.curve) {
        const double lowest =
            std::min(std::ranges::min(verdicts, {}, &Verdict::score).score, found.threshold.value_or(1));
        std::ranges::move(fittedLines(*found.curve, lowest), std::back_inserter(chart.series));
    }
    std::ranges::move(verdictDots(verdicts), std::back_inserter(chart.series));
    return chart;
}

} // namespace

ThresholdPane::ThresholdPane(Context& context, const ReviewSession& session, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_session(session),
      m_chart(new ChartView),
      m_summary(plainLabel()),
      m_inForce(plainLabel()),
      m_precision(new QDoubleSpinBox),
      m_apply(makeAction(this, "setReviewedSlider", tr("Set the Slider to the &Threshold"),
                         tr("Passes this species' detections from the threshold up"), Qt::Key_T, [this] { apply(); })),
      m_editPrecision(makeAction(this, "editPrecision", tr("Wanted &Precision"),
                                 tr("Goes to the field for the precision"), Qt::Key_P, [this] {
                                     m_precision->setFocus();
                                     m_precision->selectAll();
                                 }))
{
    m_apply->setIconText(tr("Set slider"));
    m_chart->setObjectName("chanceChart");
    m_summary->setObjectName("thresholdSummary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setFixedHeight(3 * fontMetrics().lineSpacing());
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_inForce->setObjectName("thresholdInForce");
    m_inForce->setWordWrap(false);
    m_inForce->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    describe(m_inForce, tr("Threshold in force"),
             tr("The tiles and exports follow the slider, which only “Set slider” (T) moves to the threshold above"));
    m_precision->setObjectName("reviewPrecision");
    m_precision->setDecimals(3);
    m_precision->setRange(0.001, 0.999);
    m_precision->setSingleStep(0.01);
    m_precision->setKeyboardTracking(false);
    describe(m_precision, tr("Wanted precision"), tr("The chance that a detection at the threshold is right (P)"));

    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("Precision"), true));
    row->addWidget(m_precision);
    row->addStretch();
    row->addWidget(actionButton(m_apply));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(m_chart, 1);
    layout->addWidget(m_summary);
    layout->addWidget(m_inForce);
    layout->addLayout(row);

    Document& document = context.document;
    connect(m_precision, &QDoubleSpinBox::valueChanged, this, [&document](double precision) {
        FitOptions options = document.view().fitting;
        options.precision = precision;
        document.setView(&View::fitting, options);
    });
    connect(m_precision, &QDoubleSpinBox::editingFinished, this, [this] {
        if (m_precision->hasFocus())
            emit precisionEntered();
    });
    connect(&document, &Document::viewChanged, this, [this](const View& before) {
        if (before.fitting != m_context.document.view().fitting)
            refresh();
    });
    connect(&session, &ReviewSession::clipsChanged, this, &ThresholdPane::refresh);
    connect(&session, &ReviewSession::verdictsChanged, this, &ThresholdPane::refresh);
    connect(&session, &ReviewSession::positionChanged, this, [this] {
        if (m_session.current()->className != m_className)
            refresh();
    });
    connect(&context.results, &Results::settled, this, [this] {
        if (m_session.current() != nullptr)
            refresh();
    });
    refresh();
}

void ThresholdPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        refresh();
    QWidget::changeEvent(event);
}

void ThresholdPane::refresh()
{
    const double precision = m_context.document.view().fitting.precision;
    const QSignalBlocker quiet(m_precision);
    if (m_precision->value() != precision)
        m_precision->setValue(precision);
    m_className = m_session.current() != nullptr ? m_session.current()->className : QString();
    const SetResults* set = m_context.results.of(Set::Tuning);
    const int index = set != nullptr ? set->indexOf(m_className) : -1;
    std::vector<Verdict> verdicts;
    std::optional<double> cut;
    m_found = {};
    if (index >= 0) {
        const ScoreTable& table = set->calibrated.analysis.table();
        verdicts = weightedVerdicts(m_session.verdicts(), table).value(m_className);
        m_found = thresholdIn(table, index, verdicts, precision);
        const Calibration& calibration = table.columns[index].calibration;
        if (!classesWithoutThreshold(m_context.results.recipe(), table).contains(m_className))
            cut = calibration.withFactor(1).probability(calibration.cut(set->calibrated.analysis.threshold()));
    }
    m_chart->setChart(chanceChart(verdicts, m_found, precision));
    m_summary->setText(index >= 0 ? summary() : QString());
    showThresholdInForce(cut);
    m_inForce->setVisible(index >= 0);
    describe(m_summary, m_summary->text(), m_summary->text());
    m_apply->setEnabled(m_found.threshold.has_value());
}

void ThresholdPane::showThresholdInForce(std::optional<double> cut)
{
    const bool isSet = cut && m_found.threshold && std::abs(*cut / *m_found.threshold - 1) < 1e-9;
    const QString state = cut ? tr("Exports use %1").arg(shortNumber(*cut)) : tr("Not exported");
    m_inForce->setText(isSet || !m_found.threshold ? state + '.' : tr("%1 until you set it.").arg(state));
    const Theme& theme = Theme::current();
    m_inForce->setStyleSheet("QLabel { color: " +
                             (isSet               ? theme.gain
                              : m_found.threshold ? theme.loss
                                                  : theme.faintText)
                                 .name() +
                             " }");
}

QString ThresholdPane::summary() const
{
    if (m_session.queue() && !m_found.threshold)
        return tr("Verdicts from a queue correct the labels, but stay out of estimates. A threshold takes a sample.");
    const ReviewSample* sample = m_session.sample();
    const bool isAllJudged = sample != nullptr && sample->population() == m_session.judgedCount();
    if (!m_found.threshold)
        return isAllJudged ? adviceOnLastVerdict(m_found) : m_found.advice;
    constexpr double widestUseful = 0.3;
    QString remark = m_found.advice;
    if (remark.isEmpty() && !isAllJudged && m_found.interval.high - m_found.interval.low > widestUseful)
        remark = tr("More verdicts will narrow it.");
    return tr("Threshold %1 (95%: %2 to %3), from %4 right and %5 wrong. %6")
        .arg(shortNumber(*m_found.threshold), shortNumber(m_found.interval.low), shortNumber(m_found.interval.high),
             QString::number(m_found.rightCount), QString::number(m_found.wrongCount), remark);
}

void ThresholdPane::apply()
{
    Document& document = m_context.document;
    const SetResults* set = m_context.results.of(Set::Tuning);
    const QString name = document.displayName(m_className);
    if (document.work().locked.contains(m_className)) {
        m_context.activity.complain(tr("The slider of %1 is locked. Unlock it first.").arg(name));
    } else if (set == nullptr || m_context.results.recipe().steps.size() != document.recipe().steps.size()) {
        m_context.activity.inform(tr("The recipe is still being applied. Try again in a moment."));
    } else {
        document.editRecipe(tr("Set the Threshold of %1").arg(name),
                            withThresholds(document.recipe(), set->calibrated.analysis.pipeline(),
                                           {{m_className, *m_found.threshold}}));
    }
}

} // namespace calltune

#include "widgets/factors/gain_plot.h"

#include "core/metrics/metric.h"
#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace calltune {
namespace {

// The columns' widths, in digits.
constexpr int gainTitleWidth = 21;
constexpr int gainValuesWidth = 15;
constexpr int gainChangeWidth = 17;
constexpr int gainBarsWidth = 14;

QString beforeAndAfterText(const Difference& difference)
{
    return metricText(difference.before) + " → " + metricText(difference.after);
}

} // namespace

Interval changeIntervalOf(const Metric& metric, const Difference& difference)
{
    const Interval gain = difference.gainInterval;
    return metric.is(Metric::LowerIsBetter) ? Interval{-gain.high, -gain.low} : gain;
}

QString changeIntervalText(const Metric& metric, const Difference& difference)
{
    const Interval interval = changeIntervalOf(metric, difference);
    return GainPlot::tr("%1 to %2").arg(changeText(interval.low), changeText(interval.high));
}

GainPlot::GainPlot(QWidget* parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    describe(
        this, tr("Figures of the fit"),
        tr("Each bar is the 95% interval of the change, from a paired bootstrap. One that crosses the line could be "
           "chance."));
}

void GainPlot::setLines(const Metric& metric, const QList<Line>& lines)
{
    m_metric = &metric;
    m_lines = lines;
    QStringList spoken;
    for (const Line& line : lines)
        spoken << QString("%1: %2, %3")
                      .arg(line.title, beforeAndAfterText(line.difference),
                           changeIntervalText(metric, line.difference));
    setAccessibleDescription(spoken.join('\n'));
    updateGeometry();
    update();
}

QSize GainPlot::sizeHint() const
{
    return {(gainTitleWidth + gainValuesWidth + gainChangeWidth + gainBarsWidth) * fontMetrics().horizontalAdvance('0'),
            fontMetrics().height() + 12 + int(m_lines.size()) * lineHeight()};
}

void GainPlot::paintEvent(QPaintEvent* /*event*/)
{
    if (m_lines.isEmpty())
        return;
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.window);
    painter.drawRoundedRect(rect(), 4, 4);

    constexpr int margin = 10;
    const int digit = fontMetrics().horizontalAdvance('0');
    const int valuesLeft = margin + gainTitleWidth * digit;
    const int changeLeft = valuesLeft + gainValuesWidth * digit;
    const int barsLeft = changeLeft + gainChangeWidth * digit;
    const auto write = [&](int left, int top, const QString& text, const QColor& colour, bool isBold = false) {
        QFont chosen = font();
        chosen.setBold(isBold);
        painter.setFont(chosen);
        painter.setPen(colour);
        painter.drawText(left, top + fontMetrics().ascent(), text);
    };
    write(valuesLeft, 6, m_metric->title, theme.faintText);
    const QString heading = tr("Change (95%)");
    write(changeLeft, 6, heading, theme.faintText);

    double lowest = 0;
    double highest = std::numeric_limits<double>::min();
    for (const Line& line : std::as_const(m_lines)) {
        const Interval interval = changeIntervalOf(*m_metric, line.difference);
        for (const double change : {interval.low, interval.high, line.difference.after - line.difference.before}) {
            lowest = std::fmin(lowest, change);
            highest = std::fmax(highest, change);
        }
    }
    const auto xOf = [&](double change) {
        return std::lerp(barsLeft + 4.0, width() - margin - 4.0, (change - lowest) / (highest - lowest));
    };

    int top = fontMetrics().height() + 12;
    painter.setPen(theme.faintText);
    painter.drawLine(QLineF(xOf(0), top, xOf(0), height() - 6));
    if (const int zero = qRound(xOf(0)) - digit / 2;
        zero > changeLeft + fontMetrics().horizontalAdvance(heading) + digit / 2)
        write(zero, 6, "0", theme.faintText);
    for (const auto& [title, remark, difference, isOptimistic] : std::as_const(m_lines)) {
        const QColor colour = isOptimistic               ? theme.faintText
                              : difference.isClearGain() ? theme.gain
                              : difference.isClearLoss() ? theme.loss
                                                         : theme.text;
        const double change = difference.after - difference.before;
        const int below = top + fontMetrics().height();
        write(margin, top, title, theme.text, !isOptimistic);
        write(margin, below, remark, theme.faintText);
        write(valuesLeft, top, beforeAndAfterText(difference), theme.text);
        write(changeLeft, top, changeText(change), colour, true);
        write(changeLeft, below, changeIntervalText(*m_metric, difference), theme.faintText);

        const Interval interval = changeIntervalOf(*m_metric, difference);
        painter.setPen(QPen(withOpacity(colour, 0.55), 4, Qt::SolidLine, Qt::RoundCap));
        if (std::isfinite(interval.high - interval.low))
            painter.drawLine(QLineF(xOf(interval.low), below, xOf(interval.high), below));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        if (std::isfinite(change))
            painter.drawEllipse(QPointF(xOf(change), below), 4, 4);
        top += lineHeight();
    }
}

} // namespace calltune

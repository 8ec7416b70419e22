#include "widgets/charts/chart_plot.h"

#include "widgets/theme/theme.h"

#include <ranges>

namespace calltune {
namespace {

/// How far a mark at the end of an axis may reach out of the plot.
constexpr int markOverhang = 5;

/// Whole powers of ten, written as 0.001 and 10k.
class DecadeTicker : public QCPAxisTicker
{
protected:
    double getTickStep(const QCPRange& range) override
    {
        return std::max(1.0, std::ceil(std::log10(range.upper / range.lower) / (mTickCount + 1)));
    }

    QVector<double> createTickVector(double step, const QCPRange& range) override
    {
        QVector<double> ticks;
        for (auto power = int(std::floor(std::log10(range.upper))); std::pow(10, power) >= range.lower;
             power -= int(step))
            ticks.prepend(std::pow(10, power));
        return ticks;
    }

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override
    {
        return tick >= 1e6   ? QString::number(tick / 1e6) + 'M'
               : tick >= 1e3 ? QString::number(tick / 1e3) + 'k'
               : tick < 5e-4 ? QString("1e%1").arg(qRound(std::log10(tick)))
                             : QString::number(tick);
    }
};

/// Steps of 1, 2 and 5, whose labels are shorter than those of 2.5.
class RoundTicker : public QCPAxisTicker
{
protected:
    double getTickStep(const QCPRange& range) override
    {
        double magnitude = 1;
        const double mantissa = getMantissa(range.size() / mTickCount, &magnitude);
        return magnitude * pickClosest(mantissa, {1, 2, 5, 10});
    }
};

QColor colourOfMark(const ChartSeries& series, const ChartMark& mark)
{
    return mark.colour.isValid() ? mark.colour : series.colour;
}

} // namespace

/// Has a function paint on one of the plot's layers.
class ChartPlot::Painting : public QCPLayerable
{
public:
    using Draw = void (ChartPlot::*)(QPainter&) const;

    Painting(ChartPlot* plot, const QString& layer, Draw draw) : QCPLayerable(plot, layer), m_plot(plot), m_draw(draw)
    {
    }

protected:
    QRect clipRect() const override
    {
        const int vertical = m_plot->m_chart.y.rows.isEmpty() ? markOverhang : 0;
        return m_plot->axisRect()->rect().adjusted(-markOverhang, -vertical, markOverhang, vertical);
    }
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { (m_plot->*m_draw)(*painter); }

private:
    const ChartPlot* m_plot;
    Draw m_draw;
};

ChartPlot::ChartPlot(const Chart& chart, QWidget* parent) : QCustomPlot(parent), m_chart(chart)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFocusPolicy(Qt::NoFocus);
    setLocale(QLocale::c());

    axisRect()->setMinimumSize(10, 10);
    new Painting(this, "main", &ChartPlot::drawSeries);
    new Painting(this, "overlay", &ChartPlot::drawOutline);
}

QFont ChartPlot::smallFont() const
{
    QFont small = font();
    small.setPointSizeF(0.85 * QFontInfo(small).pointSizeF());
    return small;
}

int ChartPlot::fittingRowCount() const
{
    const int line = QFontMetrics(smallFont()).height();
    return std::max(1, (height() - 2 * line - 2 * markOverhang) / (line + 2));
}

void ChartPlot::redraw(int firstRow)
{
    setBufferDevicePixelRatio(devicePixelRatio());
    // A tick's label is left out if it would reach beyond the widget.
    axisRect()->setMinimumMargins({4, m_chart.y.rows.isEmpty() ? fontMetrics().height() / 2 + 1 : markOverhang, 11, 2});
    setBackground(Theme::current().panel);
    axisRect()->setBackground(Theme::current().window);
    setUpAxis(*xAxis, m_chart.x, 5 * fontMetrics().height());
    setUpAxis(*yAxis, m_chart.y, 3 * fontMetrics().height());
    if (!m_chart.y.rows.isEmpty())
        setUpRows(firstRow);
    replot();
}

void ChartPlot::setUpAxis(QCPAxis& axis, const ChartAxis& wanted, int pixelsPerTick)
{
    const Theme& theme = Theme::current();
    // A logarithmic axis refuses a range that holds 0, so the range is set while it is linear.
    axis.setScaleType(QCPAxis::stLinear);
    axis.setRange(wanted.low, wanted.high);
    axis.setRangeReversed(false);
    if (wanted.isLogarithmic) {
        axis.setScaleType(QCPAxis::stLogarithmic);
        axis.setTicker(QSharedPointer<DecadeTicker>::create());
    } else if (!wanted.columns.isEmpty()) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        const int room = width() * 3 / 4 / int(wanted.columns.size());
        for (int column = 0; column < wanted.columns.size(); ++column)
            ticker->addTick(column, QFontMetrics(smallFont()).elidedText(wanted.columns[column], Qt::ElideRight, room));
        axis.setTicker(ticker);
    } else {
        axis.setTicker(QSharedPointer<RoundTicker>::create());
    }
    axis.ticker()->setTickCount(
        std::max(2, (axis.orientation() == Qt::Horizontal ? width() : height()) / pixelsPerTick));
    axis.setTicks(wanted.hasTicks);
    axis.setSubTicks(false);
    axis.setNumberFormat("g");
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setTickLabelFont(smallFont());
    axis.setTickLabelColor(theme.faintText);
    axis.setTickLabelPadding(3);
    axis.setLabel(wanted.title);
    axis.setLabelFont(smallFont());
    axis.setLabelColor(theme.faintText);
    axis.setLabelPadding(wanted.hasTicks ? 0 : 3);
    axis.setPadding(0);
    axis.grid()->setVisible(wanted.hasTicks && wanted.rows.isEmpty() && wanted.columns.isEmpty());
    axis.grid()->setPen(QPen(withOpacity(theme.line, 0.4), 0));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void ChartPlot::setUpRows(int firstRow)
{
    const auto rowCount = int(m_chart.y.rows.size());
    // A few rows are not stretched to fill the height.
    const int least = m_chart.x.columns.isEmpty() ? (2 * fittingRowCount() + 2) / 3 : 1;
    const int shown = std::clamp(rowCount, least, fittingRowCount());
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const QFontMetrics metrics(smallFont());
    for (int row = firstRow; row < std::min(rowCount, firstRow + shown); ++row)
        ticker->addTick(row, metrics.elidedText(m_chart.y.rows[row], Qt::ElideRight, width() * 2 / 5));
    yAxis->setTicker(ticker);
    yAxis->setTickLabelColor(Theme::current().text);
    yAxis->setTickLabelPadding(6);
    yAxis->setRange(firstRow - 0.5, firstRow + shown - 0.5);
    yAxis->setRangeReversed(true);
}

void ChartPlot::setOutlined(const ChartSeries* series, const ChartMark* mark)
{
    if (std::exchange(m_outlined, {series, mark}).second != mark)
        layer("overlay")->replot();
}

QPointF ChartPlot::pixelOf(QPointF point) const
{
    // What lies beyond an axis, such as 0 on a logarithmic one, is shown at its end. Other rows are out of view.
    const auto held = [](double value, const QCPAxis* axis) {
        return std::clamp(value, axis->range().lower, axis->range().upper);
    };
    return {xAxis->coordToPixel(held(point.x(), xAxis)),
            yAxis->coordToPixel(m_chart.y.rows.isEmpty() ? held(point.y(), yAxis) : point.y())};
}

QRectF ChartPlot::areaOf(const ChartSeries& series, const ChartMark& mark) const
{
    return QRectF(pixelOf(mark.at), pixelOf(series.shape == ChartSeries::Shape::Boxes ? mark.to : mark.at))
        .normalized();
}

void ChartPlot::drawSeries(QPainter& painter) const
{
    using enum ChartSeries::Shape;
    painter.setFont(smallFont());
    for (const ChartSeries& series : m_chart.series) {
        painter.setRenderHint(QPainter::Antialiasing, series.shape != Boxes);
        if (series.shape == Boxes)
            drawBoxes(painter, series);
        else if (series.shape == Dots || series.shape == BigDots)
            drawDots(painter, series);
        else
            drawLine(painter, series);
    }
    drawDotLabels(painter);
}

void ChartPlot::drawLine(QPainter& painter, const ChartSeries& series) const
{
    using enum ChartSeries::Shape;
    painter.setPen(
        QPen(series.colour, series.shape == Line ? 1.8 : 1, series.shape == DottedLine ? Qt::DotLine : Qt::SolidLine));
    // Segment by segment, because a wide polyline that doubles back on itself is many times slower to fill.
    QPointF last;
    for (const ChartMark& mark : series.marks) {
        const QPointF next = pixelOf(mark.at);
        if (&mark == &series.marks.front())
            last = next;
        else if ((next - last).manhattanLength() >= 2 || &mark == &series.marks.back())
            painter.drawLine(std::exchange(last, next), next);
    }
}

void ChartPlot::drawDots(QPainter& painter, const ChartSeries& series) const
{
    const bool isBig = series.shape == ChartSeries::Shape::BigDots;
    const double radius = isBig ? 4.5 : 2.5;
    // Stamping a picture is several times faster than filling a circle.
    QHash<QRgb, QPixmap> stamps;
    for (const ChartMark& mark : series.marks) {
        const QColor colour = colourOfMark(series, mark);
        QPixmap& stamp = stamps[colour.rgba()];
        if (stamp.isNull()) {
            stamp = QPixmap(QSize(2 * markOverhang, 2 * markOverhang) * devicePixelRatio());
            stamp.setDevicePixelRatio(devicePixelRatio());
            stamp.fill(Qt::transparent);
            QPainter dot(&stamp);
            dot.setRenderHint(QPainter::Antialiasing);
            dot.setPen(isBig ? QPen(Theme::current().window) : QPen(Qt::NoPen));
            dot.setBrush(colour);
            dot.drawEllipse(QPointF(markOverhang, markOverhang), radius, radius);
        }
        painter.drawPixmap(pixelOf(mark.at) - QPointF(markOverhang, markOverhang), stamp);
    }
}

void ChartPlot::drawBoxes(QPainter& painter, const ChartSeries& series) const
{
    const QFontMetrics metrics = painter.fontMetrics();
    for (const ChartMark& mark : series.marks) {
        const QRectF area = areaOf(series, mark);
        const QPoint corner = area.topLeft().toPoint();
        const QPoint extent = area.bottomRight().toPoint() - corner;
        const int gap = extent.x() > 4 ? 1 : 0;
        const QRect box(corner, QSize(std::max(1, extent.x() - gap), std::max(1, extent.y())));
        if (!box.intersects(rect()))
            continue;
        const QColor colour = colourOfMark(series, mark);
        painter.fillRect(box, colour);
        if (mark.label.isEmpty())
            continue;
        const int labelWidth = metrics.horizontalAdvance(mark.label);
        if (labelWidth + 6 > box.width() && series.hasLoneBars) {
            painter.setPen(Theme::current().text);
            painter.drawText(QRect(box.right() + 4, box.top() - 2, labelWidth + 2, box.height() + 4),
                             Qt::AlignVCenter | Qt::TextSingleLine, mark.label);
            continue;
        }
        if (labelWidth + 6 > box.width() && box.width() < 3 * metrics.height())
            continue;
        painter.setPen(colour.alphaF() > 0.7 ? Theme::current().window : Theme::current().text);
        const Qt::Alignment place = m_chart.x.columns.isEmpty() ? Qt::AlignVCenter : Qt::AlignCenter;
        painter.drawText(box.adjusted(3, -2, -2, 2), int(place) | Qt::TextSingleLine,
                         metrics.elidedText(mark.label, Qt::ElideRight, box.width() - 5));
    }
}

/// Each label takes the first corner of its dot that is inside the plot and free. Those on top choose first.
void ChartPlot::drawDotLabels(QPainter& painter) const
{
    QRegion taken;
    for (const ChartSeries& series : std::views::reverse(m_chart.series)) {
        for (const ChartMark& mark : series.marks) {
            if (mark.label.isEmpty() || series.shape == ChartSeries::Shape::Boxes)
                continue;
            const QString label = painter.fontMetrics().elidedText(mark.label, Qt::ElideRight, width() / 2);
            const QSize size = painter.fontMetrics().size(Qt::TextSingleLine, label);
            const int left = -size.width() - markOverhang;
            for (const QPoint offset : {QPoint(markOverhang, -size.height()), QPoint(left, -size.height()),
                                        QPoint(markOverhang, 1), QPoint(left, 1)}) {
                const QRect place(pixelOf(mark.at).toPoint() + offset, size);
                if (!axisRect()->rect().contains(place) || taken.intersects(place))
                    continue;
                taken += place;
                painter.fillRect(place, withOpacity(Theme::current().window, 0.7));
                painter.setPen(withOpacity(colourOfMark(series, mark), 1));
                painter.drawText(place, Qt::TextSingleLine, label);
                break;
            }
        }
    }
}

void ChartPlot::drawOutline(QPainter& painter) const
{
    const auto [series, mark] = m_outlined;
    if (mark == nullptr)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Theme::current().text, 1.3));
    if (const QRectF area = areaOf(*series, *mark); series->shape == ChartSeries::Shape::Boxes)
        painter.drawRect(area);
    else
        painter.drawEllipse(area.center(), markOverhang - 0.5, markOverhang - 0.5);
}

} // namespace calltune

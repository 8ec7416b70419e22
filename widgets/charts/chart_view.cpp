#include "widgets/charts/chart_view.h"

#include "widgets/charts/chart_plot.h"
#include "widgets/theme/theme.h"

#include <QScrollBar>
#include <QToolTip>

#include <ranges>

namespace calltune {
namespace {

constexpr int chartInset = 4;

bool isChartKey(const QKeyEvent& event)
{
    const QList<int> keys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Return, Qt::Key_Enter};
    return keys.contains(event.key()) && !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

} // namespace

ChartView::ChartView(QWidget* parent)
    : QWidget(parent), m_plot(new ChartPlot(m_chart, this)), m_scroll(new QScrollBar(this))
{
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_scroll->setAccessibleName(tr("Rows of the chart"));
    connect(m_scroll, &QScrollBar::valueChanged, this, [this](int row) { m_plot->redraw(row); });
    arrange();
}

QSize ChartView::minimumSizeHint() const
{
    return {5 * fontMetrics().height(), 6 * fontMetrics().height()};
}

int ChartView::headerHeight() const
{
    return fontMetrics().height() + 1;
}

void ChartView::setChart(Chart chart)
{
    if (chart == m_chart)
        return;
    // The keys carry on from the same place in the new chart.
    const auto place =
        std::ranges::find(m_targets, m_chosen, [](auto target) { return target.second; }) - m_targets.begin();
    const bool hadChosen = std::exchange(m_chosen, nullptr) != nullptr;
    m_plot->setOutlined(nullptr, nullptr);
    m_chart = std::move(chart);
    m_targets.clear();
    for (const ChartSeries& series : m_chart.series) {
        for (const ChartMark& mark : series.marks) {
            if (!mark.text.isEmpty())
                m_targets.emplace_back(&series, &mark);
        }
    }
    setAccessibleName(m_chart.title);
    setAccessibleDescription(m_chart.emptyText.isEmpty() ? m_chart.description : m_chart.emptyText);
    arrange();
    if (hadChosen && place < std::ssize(m_targets)) {
        m_chosen = m_targets[place].second;
        m_plot->setOutlined(m_targets[place].first, m_chosen);
    }
}

void ChartView::arrange()
{
    const bool isPlotted = m_chart.emptyText.isEmpty() && !m_chart.series.empty();
    const QRect body = rect().adjusted(0, headerHeight(), 0, 0);
    m_plot->setGeometry(body);
    m_plot->setVisible(isPlotted);
    const int scrollWidth = m_scroll->sizeHint().width();
    const int hiddenRows = std::max(0, int(m_chart.y.rows.size()) - m_plot->fittingRowCount());
    m_scroll->setGeometry(width() - scrollWidth, body.top(), scrollWidth, body.height());
    m_scroll->setRange(0, hiddenRows);
    m_scroll->setPageStep(m_plot->fittingRowCount());
    m_scroll->setVisible(isPlotted && hiddenRows > 0);
    if (isPlotted)
        m_plot->redraw(m_scroll->value());
    update();
}

QPoint ChartView::centreOf(const ChartMark& mark) const
{
    const auto target = std::ranges::find(m_targets, &mark, [](auto each) { return each.second; });
    return target == m_targets.end() ? QPoint()
                                     : m_plot->pos() + m_plot->areaOf(*target->first, mark).center().toPoint();
}

const ChartMark* ChartView::markNear(QPointF position) const
{
    constexpr double reach = 14;
    const QPointF point = position - m_plot->pos();
    const QRectF inside = m_plot->axisRect()->rect().adjusted(-2, -2, 2, 2);
    const ChartMark* nearest = nullptr;
    double least = reach;
    for (const auto& [series, mark] : m_targets) {
        const QRectF area = m_plot->areaOf(*series, *mark);
        double distance = std::hypot(point.x() - std::clamp(point.x(), area.left(), area.right()),
                                     point.y() - std::clamp(point.y(), area.top(), area.bottom()));
        if (series->shape == ChartSeries::Shape::BigDots)
            distance = std::max(0.0, distance - 5);
        if (distance <= least && inside.contains(area.center())) {
            least = distance;
            nearest = mark;
        }
    }
    return nearest;
}

void ChartView::choose(const ChartMark* mark)
{
    if (std::exchange(m_chosen, mark) == mark)
        return;
    const auto target = std::ranges::find(m_targets, mark, [](auto each) { return each.second; });
    m_plot->setOutlined(mark != nullptr ? target->first : nullptr, mark);
    setCursor(mark != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (mark != nullptr)
        QToolTip::showText(mapToGlobal(centreOf(*mark)), plainToolTip(mark->text), this);
    else
        QToolTip::hideText();
}

void ChartView::step(int marks)
{
    if (m_targets.empty())
        return;
    const auto now = std::ranges::find(m_targets, m_chosen, [](auto target) { return target.second; });
    const auto next = now == m_targets.end() ? 0 : now - m_targets.begin() + marks;
    const ChartMark* mark = m_targets[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(m_targets) - 1)].second;
    if (const int row = qRound(mark->at.y()); !m_chart.y.rows.isEmpty())
        m_scroll->setValue(std::clamp(m_scroll->value(), row - m_plot->fittingRowCount() + 1, row));
    choose(mark);
}

bool ChartView::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::Resize:
    case QEvent::PaletteChange:
        arrange();
        break;
    case QEvent::Leave:
    case QEvent::Hide:
        choose(nullptr);
        break;
    case QEvent::ShortcutOverride:
        event->setAccepted(isChartKey(*static_cast<QKeyEvent*>(event)));
        return true;
    case QEvent::ToolTip:
        if (m_chosen == nullptr && !m_chart.description.isEmpty())
            QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(m_chart.description), this);
        return true;
    default:
        break;
    }
    return QWidget::event(event);
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawHeader(painter);
    if (m_plot->isVisible())
        return;
    const QRect well = rect().adjusted(chartInset, headerHeight() + chartInset, -chartInset, -chartInset);
    painter.fillRect(well, Theme::current().window);
    painter.setPen(Theme::current().faintText);
    painter.setFont(font());
    painter.drawText(well.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, m_chart.emptyText);
}

void ChartView::drawHeader(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    QFont heading = font();
    heading.setPointSizeF(0.92 * QFontInfo(heading).pointSizeF());
    painter.setFont(heading);
    const QFontMetrics metrics = painter.fontMetrics();
    QRect free(chartInset, 0, width() - chartInset - 11, headerHeight());
    const QString title = metrics.elidedText(m_chart.title, Qt::ElideRight, free.width());
    painter.setPen(hasFocus() ? theme.speciesColour(0) : theme.text);
    painter.drawText(free, Qt::AlignVCenter | Qt::TextSingleLine, title);
    free.setLeft(free.left() + metrics.horizontalAdvance(title) + 6);

    const auto drawAtRight = [&](const QString& text, const QColor& colour) {
        if (text.isEmpty() || metrics.horizontalAdvance(text) > free.width())
            return;
        painter.setPen(withOpacity(colour, 1));
        painter.drawText(free, Qt::AlignVCenter | Qt::AlignRight | Qt::TextSingleLine, text);
        free.setRight(free.right() - metrics.horizontalAdvance(text) - 7);
    };
    drawAtRight(m_chart.note, theme.faintText);
    for (const ChartSeries& series : std::views::reverse(m_chart.series))
        drawAtRight(series.name, series.colour);
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    choose(markNear(event->position()));
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    // A copy, because whoever listens may set another chart.
    if (const ChartMark* mark = markNear(event->position()); mark != nullptr && event->button() == Qt::LeftButton)
        emit picked(ChartMark(*mark));
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    choose(nullptr);
    if (m_scroll->isVisible())
        QCoreApplication::sendEvent(m_scroll, event);
    event->accept();
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (!isChartKey(*event))
        QWidget::keyPressEvent(event);
    else if (key != Qt::Key_Return && key != Qt::Key_Enter)
        step((key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1) * (event->modifiers() & Qt::ShiftModifier ? 10 : 1));
    else if (m_chosen != nullptr)
        emit picked(ChartMark(*m_chosen));
}

} // namespace calltune

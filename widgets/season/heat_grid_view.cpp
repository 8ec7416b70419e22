#include "widgets/season/heat_grid_view.h"

#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace calltune {
namespace {

constexpr int gridInset = 8;
constexpr int blockGap = 14;

/// From 0 to 1. It runs in lightness, away from the background, so it reads with any colour vision.
QColor heatColour(double share)
{
    const auto dark = float(Theme::current().dark ? 1 - share : share);
    return QColor::fromHslF(0.52F + 0.08F * dark, 0.7F,
                            Theme::current().dark ? 0.82F - 0.48F * dark : 0.74F - 0.54F * dark);
}

QColor silentColour()
{
    return withOpacity(Theme::current().faintText, 0.26);
}

/// How far a key moves the chosen cell, in rows and columns; nothing for a key that the grid leaves to the window.
std::optional<QPoint> gridStepOf(const QKeyEvent& event)
{
    static const QHash<int, QPoint> steps{
        {Qt::Key_Left, {-1, 0}},    {Qt::Key_Right, {1, 0}},     {Qt::Key_Up, {0, -1}},    {Qt::Key_Down, {0, 1}},
        {Qt::Key_PageUp, {0, -10}}, {Qt::Key_PageDown, {0, 10}}, {Qt::Key_Return, {0, 0}}, {Qt::Key_Enter, {0, 0}}};
    if (!steps.contains(event.key()) || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return {};
    return steps[event.key()] * (event.modifiers().testFlag(Qt::ShiftModifier) ? 7 : 1);
}

} // namespace

HeatGridView::HeatGridView(QWidget* parent) : QAbstractScrollArea(parent)
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    viewport()->setMouseTracking(true);
    verticalScrollBar()->setAccessibleName(tr("Rows of the chart"));
    QFont small = font();
    small.setPointSizeF(0.88 * QFontInfo(small).pointSizeF());
    setFont(small);
}

QSize HeatGridView::minimumSizeHint() const
{
    return {20 * lineHeight(), 6 * lineHeight()};
}

void HeatGridView::setGrid(HeatGrid grid)
{
    if (grid.title != m_grid.title)
        verticalScrollBar()->setValue(0);
    m_grid = std::move(grid);
    if (m_chosen &&
        (m_grid.blocks.empty() || m_chosen->block >= std::ssize(m_grid.blocks) || moved(*m_chosen, 0, 0) != m_chosen))
        choose({});
    setAccessibleName(m_grid.title);
    setAccessibleDescription(m_grid.rows.empty() ? m_grid.emptyText : QString());
    arrange();
}

void HeatGridView::setMarkedRow(int row)
{
    m_grid.markedRow = row;
    viewport()->update();
}

QRect HeatGridView::body() const
{
    return viewport()->rect().adjusted(0, 5 * lineHeight() / 2 + 6, 0, -lineHeight() - 1);
}

void HeatGridView::arrange()
{
    const auto rowCount = int(m_grid.rows.size());
    m_rowHeight = std::clamp(body().height() / std::max(1, rowCount), lineHeight(), 2 * lineHeight());
    const int fitting = std::max(1, body().height() / m_rowHeight);
    verticalScrollBar()->setRange(0, std::max(0, rowCount - fitting));
    verticalScrollBar()->setPageStep(fitting);

    const int whole = viewport()->width();
    m_nameWidth = std::min(whole / 3, 13 * lineHeight());
    m_blockSpans.clear();
    // The first block takes what the others, which are days of 24 hours, leave.
    const auto others = int(m_grid.blocks.size()) - 1;
    const int otherWidth = (whole - m_nameWidth) * 3 / 10;
    int left = m_nameWidth + gridInset;
    for (int block = 0; block <= others; ++block) {
        const int width = block == 0 ? whole - left - gridInset - others * (otherWidth + blockGap) : otherWidth;
        m_blockSpans.emplace_back(left, std::max(1, width));
        left += width + blockGap;
    }
    viewport()->update();
}

QRect HeatGridView::areaOf(HeatCell cell) const
{
    const int top =
        cell.row < 0 ? lineHeight() + 3 : body().top() + (cell.row - verticalScrollBar()->value()) * m_rowHeight;
    const int height = cell.row < 0 ? body().top() - top - 2 : m_rowHeight - 1;
    if (cell.block < 0)
        return {gridInset, top, m_nameWidth - gridInset, height};
    const auto [left, width] = m_blockSpans[cell.block];
    const auto count = int(m_grid.blocks[cell.block].columns.size());
    const int from = left + width * cell.column / count;
    const int to = left + width * (cell.column + 1) / count;
    return {from, top, std::max(1, to - from - int(width >= 5 * count)), height};
}

std::optional<HeatCell> HeatGridView::cellAt(QPoint point) const
{
    const int below = (point.y() - body().top()) / m_rowHeight;
    const int row = point.y() < body().top() ? -1 : verticalScrollBar()->value() + below;
    if (m_grid.blocks.empty() || point.y() <= lineHeight() || below >= verticalScrollBar()->pageStep() ||
        row >= std::ssize(m_grid.rows))
        return {};
    if (point.x() < m_nameWidth)
        return HeatCell{row};
    for (int block = 0; block < std::ssize(m_blockSpans); ++block) {
        if (const auto [left, width] = m_blockSpans[block]; point.x() >= left && point.x() < left + width)
            return HeatCell{row, block,
                            ((point.x() - left + 1) * int(m_grid.blocks[block].columns.size()) - 1) / width};
    }
    return {};
}

/// The name and all blocks are one line of cells.
HeatCell HeatGridView::moved(HeatCell cell, int rows, int columns) const
{
    const auto sizeOf = [&](int block) { return block < 0 ? 1 : int(m_grid.blocks[block].columns.size()); };
    cell.row = std::clamp(cell.row + rows, -1, int(m_grid.rows.size()) - 1);
    cell.column += columns;
    while (cell.column < 0 && cell.block >= 0)
        cell.column += sizeOf(--cell.block);
    while (cell.column >= sizeOf(cell.block) && cell.block + 1 < std::ssize(m_grid.blocks))
        cell.column -= sizeOf(cell.block++);
    cell.column = std::clamp(cell.column, 0, sizeOf(cell.block) - 1);
    return cell;
}

void HeatGridView::choose(std::optional<HeatCell> cell)
{
    if (std::exchange(m_chosen, cell) == cell)
        return;
    viewport()->update();
    viewport()->setCursor(cell ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (!cell) {
        QToolTip::hideText();
        return;
    }
    setAccessibleDescription(m_grid.textOf(*cell));
    QToolTip::showText(viewport()->mapToGlobal(areaOf(*cell).center()), plainToolTip(accessibleDescription()),
                       viewport());
}

void HeatGridView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    QPainter painter(viewport());
    painter.setFont(font());
    painter.fillRect(viewport()->rect(), theme.panel);
    painter.setPen(hasFocus() ? theme.speciesColour(0) : theme.text);
    painter.drawText(QRect(gridInset, 2, m_nameWidth, lineHeight()), Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(m_grid.title, Qt::ElideRight, m_nameWidth - gridInset));
    const int first = verticalScrollBar()->value();
    const int end = std::min(int(m_grid.rows.size()), first + verticalScrollBar()->pageStep());
    if (!m_grid.blocks.empty())
        drawName(painter, -1);
    for (int row = first; row < end; ++row)
        drawName(painter, row);
    for (int block = 0; block < std::ssize(m_grid.blocks); ++block) {
        drawHeading(painter, block);
        drawEffort(painter, block);
        for (int row = first; row < end; ++row)
            drawCells(painter, block, row);
        drawAxis(painter, block);
    }
    if (m_grid.rows.empty()) {
        const QRect well = body().adjusted(gridInset, 0, -gridInset, 0);
        painter.fillRect(well, theme.window);
        painter.setPen(theme.faintText);
        painter.drawText(well, Qt::AlignCenter | Qt::TextWordWrap, m_grid.emptyText);
    }
    if (m_chosen && (m_chosen->row < 0 || (m_chosen->row >= first && m_chosen->row < end))) {
        painter.setPen(theme.panel);
        painter.drawRect(areaOf(*m_chosen).adjusted(0, 0, -1, -1));
        painter.setPen(theme.text);
        painter.drawRect(areaOf(*m_chosen).adjusted(-1, -1, 0, 0));
    }
}

void HeatGridView::drawName(QPainter& painter, int row) const
{
    const Theme& theme = Theme::current();
    const auto& [name, total] = row < 0 ? m_grid.effort : m_grid.rows[row];
    const QRect area = areaOf({row});
    if (row >= 0 && row == m_grid.markedRow)
        painter.fillRect(area.adjusted(-3, 0, 3, 0), theme.selection);
    painter.setPen(theme.faintText);
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight | Qt::TextSingleLine, total);
    painter.setPen(row < 0 ? theme.faintText : theme.text);
    painter.drawText(
        area, Qt::AlignVCenter | Qt::TextSingleLine,
        fontMetrics().elidedText(name, Qt::ElideRight, area.width() - fontMetrics().horizontalAdvance(total) - 6));
}

/// The block's title, and from the right as much of the legend as fits.
void HeatGridView::drawHeading(QPainter& painter, int block) const
{
    const HeatGrid::Block& shown = m_grid.blocks[block];
    QRect free(m_blockSpans[block].first, 2, m_blockSpans[block].second, lineHeight());
    painter.setPen(Theme::current().text);
    painter.drawText(free, Qt::AlignVCenter | Qt::TextSingleLine, shown.title);
    free.setLeft(free.left() + fontMetrics().horizontalAdvance(shown.title) + 6);
    painter.setPen(Theme::current().faintText);
    const auto add = [&](const QString& before, const QBrush& brush, int width, const QString& after) {
        const int needed = fontMetrics().horizontalAdvance(before + after) + width + 6;
        if (needed > free.width())
            return;
        const QRect entry(free.right() - needed, free.top(), needed, free.height());
        const QRect swatch(entry.left() + fontMetrics().horizontalAdvance(before) + 3, entry.top() + 3, width,
                           entry.height() - 6);
        painter.drawText(entry, Qt::AlignVCenter, before);
        painter.fillRect(swatch, brush);
        painter.drawText(entry, Qt::AlignVCenter | Qt::AlignRight, after);
        free.setRight(entry.left() - 6);
    };
    QLinearGradient ramp(0, 0, 1, 0);
    ramp.setCoordinateMode(QGradient::ObjectMode);
    ramp.setStops({{0, heatColour(0)}, {0.5, heatColour(0.5)}, {1, heatColour(1)}});
    if (shown.greatest > shown.least)
        add(shortNumber(shown.least), ramp, 30, shortNumber(shown.greatest));
    else if (shown.greatest > 0)
        add({}, heatColour(0.5), 9, shortNumber(shown.greatest));
    if (block == 0) {
        add({}, silentColour(), 9, tr("none"));
        add({}, Theme::current().window, 9, tr("not recorded"));
    }
}

void HeatGridView::drawEffort(QPainter& painter, int block) const
{
    const std::vector<HeatGrid::Column>& columns = m_grid.blocks[block].columns;
    const double most = std::ranges::max_element(columns, {}, &HeatGrid::Column::effort)->effort;
    for (int column = 0; column < std::ssize(columns); ++column) {
        if (columns[column].effort == 0)
            continue;
        QRect bar = areaOf({-1, block, column});
        bar.setTop(bar.bottom() - int((bar.height() - 1) * columns[column].effort / most));
        painter.fillRect(bar, withOpacity(Theme::current().faintText, 0.8));
    }
}

void HeatGridView::drawCells(QPainter& painter, int block, int row) const
{
    const HeatGrid::Block& shown = m_grid.blocks[block];
    const QRect line = areaOf({row});
    painter.fillRect(m_blockSpans[block].first, line.top(), m_blockSpans[block].second, line.height(),
                     Theme::current().window);
    const double range = std::log(shown.greatest / shown.least);
    for (int column = 0; column < std::ssize(shown.columns); ++column) {
        const float value = shown.at(row, column);
        if (std::isnan(value) && !shown.columns[column].isBreak)
            continue;
        const QRect area = areaOf({row, block, column});
        if (shown.columns[column].isBreak) {
            painter.fillRect(area.center().x(), area.top() + 2, 1, area.height() - 4, Theme::current().faintText);
            continue;
        }
        const double share = value > 0 && range > 0 ? std::log(value / shown.least) / range : 0.5;
        const QColor colour = value > 0 ? heatColour(std::clamp(share, 0.0, 1.0)) : silentColour();
        painter.fillRect(area, colour);
        if (value > 0 && area.width() > 2 * lineHeight()) {
            painter.setPen(qGray(colour.rgb()) > 140 ? Qt::black : Qt::white);
            painter.drawText(area, Qt::AlignCenter, shortNumber(value));
        }
    }
}

/// Labels the major columns, and then where there is room every few others, counting anew after each break.
void HeatGridView::drawAxis(QPainter& painter, int block) const
{
    const std::vector<HeatGrid::Column>& columns = m_grid.blocks[block].columns;
    const int shownRows = std::min(int(m_grid.rows.size()), verticalScrollBar()->pageStep());
    const int top = shownRows > 0 ? body().top() + shownRows * m_rowHeight : body().bottom() + 1;
    const auto [left, width] = m_blockSpans[block];
    const int needed = fontMetrics().horizontalAdvance(columns.back().label) + 10;
    constexpr std::array strides{1, 2, 3, 6, 7, 14, 28, 56, 112};
    const auto stride = std::ranges::find_if(strides.begin(), strides.end() - 1, [&, width = width](int count) {
        return count * width >= needed * std::ssize(columns);
    });
    painter.setPen(Theme::current().faintText);
    QRegion taken;
    const auto draw = [&, right = left + width + gridInset](int column, const QString& label) {
        const QRect place(areaOf({0, block, column}).left(), top, fontMetrics().horizontalAdvance(label) + 8,
                          lineHeight());
        if (place.right() > right + 4 || taken.intersects(place))
            return false;
        taken += place;
        painter.fillRect(place.left(), top, 1, 5, Theme::current().faintText);
        painter.drawText(place.left() + 3, top + fontMetrics().ascent() + 1, label);
        return true;
    };
    // A major label holds until the next one, so it may stand at a later column.
    QString waiting;
    for (int column = 0; column < std::ssize(columns); ++column) {
        if (columns[column].isMajor)
            waiting = columns[column].label;
        if (!waiting.isEmpty() && !columns[column].isBreak && draw(column, waiting))
            waiting.clear();
    }
    for (int column = 0, next = 0; column < std::ssize(columns); ++column) {
        if (columns[column].isBreak)
            next = column + 1;
        else if (columns[column].isMajor || (column >= next && draw(column, columns[column].label)))
            next = column + *stride;
    }
}

bool HeatGridView::event(QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride)
        return QAbstractScrollArea::event(event);
    event->setAccepted(gridStepOf(*static_cast<QKeyEvent*>(event)).has_value());
    return true;
}

bool HeatGridView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave || event->type() == QEvent::Wheel || event->type() == QEvent::Hide)
        choose({});
    return event->type() == QEvent::ToolTip || QAbstractScrollArea::viewportEvent(event);
}

void HeatGridView::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void HeatGridView::mouseMoveEvent(QMouseEvent* event)
{
    choose(cellAt(event->position().toPoint()));
}

void HeatGridView::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<HeatCell> cell = cellAt(event->position().toPoint());
        cell && event->button() == Qt::LeftButton)
        emit picked(*cell);
}

void HeatGridView::keyPressEvent(QKeyEvent* event)
{
    const std::optional<QPoint> step = gridStepOf(*event);
    if (!step || m_grid.blocks.empty()) {
        event->ignore();
    } else if (step->isNull() && m_chosen) {
        emit picked(*m_chosen);
    } else {
        QScrollBar& scroll = *verticalScrollBar();
        const HeatCell cell = m_chosen ? moved(*m_chosen, step->y(), step->x()) : moved({scroll.value()}, 0, 0);
        if (cell.row >= 0)
            scroll.setValue(std::clamp(scroll.value(), cell.row - scroll.pageStep() + 1, cell.row));
        choose(cell);
    }
}

} // namespace calltune

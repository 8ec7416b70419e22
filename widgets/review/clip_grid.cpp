#include "widgets/review/clip_grid.h"

#include "widgets/review/verdict_look.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace calltune {
namespace {

class ClipCellDelegate : public QStyledItemDelegate
{
public:
    explicit ClipCellDelegate(ClipGrid* grid) : QStyledItemDelegate(grid), m_grid(*grid) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return m_grid.gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        const QRect cell = option.rect.adjusted(3, 3, -3, -3);
        painter->save();
        if (index == m_grid.currentIndex())
            painter->fillRect(option.rect, m_grid.hasFocus() ? theme.accent : theme.faintText);
        painter->fillRect(cell, theme.window);
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->drawImage(cell, index.data(Qt::DecorationRole).value<QImage>());

        QFont font = option.font;
        font.setPointSizeF(0.85 * font.pointSizeF());
        painter->setFont(font);
        const QString text = index.data().toString();
        QRect label(QPoint(), painter->fontMetrics().size(0, text) + QSize(6, 0));
        label.moveBottomLeft(cell.bottomLeft());
        painter->fillRect(label, withOpacity(Qt::black, 0.55));
        painter->setPen(Qt::white);
        painter->drawText(label, Qt::AlignCenter, text);
        if (const QVariant verdict = index.data(ClipGrid::verdictRole); verdict.isValid()) {
            const int size = option.fontMetrics.height();
            paintVerdictBadge(*painter, QRectF(cell.right() - size - 1, cell.top() + 2, size, size),
                              Presence(verdict.toInt()));
        }
        painter->restore();
    }

private:
    const ClipGrid& m_grid;
};

} // namespace

ClipGrid::ClipGrid(QWidget* parent) : QListView(parent)
{
    setProperty("flat", true);
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setGridSize({80, 56});
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new ClipCellDelegate(this));
}

void ClipGrid::goTo(int row)
{
    // Where the user has just clicked it, it must stay under the pointer.
    if (row == currentIndex().row())
        return;
    scrollTo(model()->index(std::min(row + m_columns, model()->rowCount() - 1), 0));
    setCurrentIndex(model()->index(row, 0));
}

int ClipGrid::firstInView() const
{
    return verticalScrollBar()->value() / gridSize().height() * m_columns;
}

int ClipGrid::countInView() const
{
    return (viewport()->height() / gridSize().height() + 2) * m_columns;
}

void ClipGrid::resizeEvent(QResizeEvent* event)
{
    // The view wraps a cell that touches its edge.
    const int width = viewport()->width() - 2;
    m_columns = std::max(1, width / (4 * fontMetrics().height()));
    const int cellWidth = std::max(16, width / m_columns);
    setGridSize({cellWidth, cellWidth * 3 / 4});
    QListView::resizeEvent(event);
    emit viewMoved();
}

void ClipGrid::scrollContentsBy(int dx, int dy)
{
    QListView::scrollContentsBy(dx, dy);
    emit viewMoved();
}

} // namespace calltune

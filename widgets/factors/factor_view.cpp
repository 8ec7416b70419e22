#include "widgets/factors/factor_view.h"

#include "core/base/text.h"
#include "widgets/common/controls.h"
#include "widgets/factors/factor_delegate.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>

namespace calltune {
namespace {

constexpr double coarseDecades = 0.05;
constexpr double fineness = 0.1; ///< What Shift does to a drag or a key.

FactorRow factorRowAt(const QModelIndex& index)
{
    return index.data(FactorRow::role).value<FactorRow>();
}

double toThreeDigits(double factor)
{
    return roundedToDigits(factor, 3);
}

} // namespace

FactorView::FactorView(QWidget* parent) : QTreeView(parent)
{
    setAccessibleName(tr("Factors by species"));
    setProperty("flat", true);
    setItemDelegate(new FactorDelegate(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    viewport()->setAttribute(Qt::WA_Hover);
    header()->setSectionsMovable(false);
    header()->setMinimumSectionSize(20);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::Fixed);
    addRowActions();
}

void FactorView::addRowActions()
{
    const auto add = [this](const char* name, const QString& text, const QString& tip, const QKeySequence& key,
                            std::function<void()> trigger) {
        QAction* action = makeAction(this, name, text, tip, key, std::move(trigger));
        action->setShortcutContext(Qt::WidgetShortcut);
        addAction(action);
    };
    const auto once = [this](double factor) {
        adjust(currentIndex(), factor);
        finishAdjusting();
    };
    add("typeFactor", tr("Type a Value"), tr("Types the species' factor or threshold"), Qt::Key_Return, [this] {
        const QModelIndex value = currentIndex().siblingAtColumn(FactorRow::Value);
        if (value.flags().testFlag(Qt::ItemIsEditable) && state() != EditingState)
            edit(value);
    });
    add("bestFactor", tr("Jump to the Curve's Best"), tr("Sets the factor where its curve is highest"), Qt::Key_B,
        [=, this] {
            if (const FactorRow row = factorRowAt(currentIndex()); row.curve && !row.isCurveStale)
                once(row.curve->bestFactor);
        });
    add("resetFactor", tr("Reset Factor"), tr("Sets the selected species' factors to 1"), Qt::Key_Delete,
        [this] { emit resetRequested(selectionModel()->selectedRows()); });
    add("lockFactor", tr("Lock or Unlock"), tr("A locked factor is changed by neither slider nor fit"), Qt::Key_L,
        [this] { emit lockToggled(selectionModel()->selectedRows()); });
    add("pinLane", tr("Pin or Unpin Lane"), tr("A pinned species has a lane in every recording"), Qt::Key_P,
        [this] { emit pinToggled(selectionModel()->selectedRows()); });
}

void FactorView::setModel(QAbstractItemModel* model)
{
    QTreeView::setModel(model);
    connect(model, &QAbstractItemModel::modelReset, this, &FactorView::visibleRowsChanged);
    connect(model, &QAbstractItemModel::layoutChanged, this, &FactorView::visibleRowsChanged);
    connect(model, &QAbstractItemModel::rowsInserted, this, &FactorView::visibleRowsChanged);
    connect(model, &QAbstractItemModel::rowsRemoved, this, &FactorView::visibleRowsChanged);
    connect(model, &QAbstractItemModel::headerDataChanged, this, &FactorView::fitColumns);
    connect(model, &QAbstractItemModel::modelReset, this, &FactorView::fitColumns);
}

QModelIndexList FactorView::visibleRows() const
{
    QModelIndexList rows;
    for (QModelIndex row = indexAt({}); row.isValid() && visualRect(row).top() < viewport()->height();
         row = indexBelow(row))
        rows << row;
    return rows;
}

QPoint FactorView::sliderPoint(int row, double factor) const
{
    const QModelIndex index = model()->index(row, FactorRow::Slider);
    const QRectF track = FactorDelegate::trackIn(visualRect(index));
    return QPointF(track.left() + track.width() * factorRowAt(index).scale.positionOf(factor), track.center().y())
        .toPoint();
}

void FactorView::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    const bool isPlainClick =
        event->button() == Qt::LeftButton && index.isValid() && !event->modifiers().testFlag(Qt::ControlModifier);
    if (isPlainClick && index.column() == FactorRow::Lock) {
        if (FactorDelegate::resetButtonIn(visualRect(index)).contains(event->pos()))
            emit resetRequested({index});
        else
            emit lockToggled({index});
    } else if (isPlainClick && index.column() == FactorRow::Slider) {
        selectionModel()->setCurrentIndex(index.siblingAtColumn(0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        const FactorRow row = factorRowAt(index);
        const QRectF track = FactorDelegate::trackIn(visualRect(index));
        const double x = event->position().x();
        // Grabbing the handle must not move it.
        const bool isOnHandle = std::abs(x - sliderPoint(index.row(), row.factor).x()) <= 5;
        m_drag = Drag{index, isOnHandle ? row.scale.positionOf(row.factor) : (x - track.left()) / track.width(), x};
        if (!isOnHandle)
            followDrag();
    } else {
        QTreeView::mousePressEvent(event);
    }
}

void FactorView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        QTreeView::mouseMoveEvent(event);
        return;
    }
    const double moved = event->position().x() - std::exchange(m_drag->lastX, event->position().x());
    const double pace = event->modifiers().testFlag(Qt::ShiftModifier) ? fineness : 1;
    m_drag->position += pace * moved / FactorDelegate::trackIn(QRect(0, 0, columnWidth(FactorRow::Slider), 20)).width();
    if (moved != 0)
        followDrag();
}

void FactorView::followDrag()
{
    const SliderScale scale = factorRowAt(m_drag->row).scale;
    const double factor = scale.factorAt(std::clamp(m_drag->position, 0.0, 1.0));
    const bool snapsToOne = std::abs(m_drag->position - scale.positionOf(1)) * columnWidth(FactorRow::Slider) < 0.6 &&
                            !QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
    adjust(m_drag->row, snapsToOne ? 1 : toThreeDigits(factor));
}

void FactorView::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_drag) {
        finishAdjusting();
        return;
    }
    QTreeView::mouseReleaseEvent(event);
    if (const QModelIndex index = indexAt(event->pos());
        event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier &&
        index.column() == FactorRow::Value && index.flags().testFlag(Qt::ItemIsEditable))
        edit(index);
}

void FactorView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const QModelIndex index = indexAt(event->pos()); index.column() == FactorRow::Name)
        emit pinToggled({index});
    else
        mousePressEvent(event);
}

void FactorView::keyPressEvent(QKeyEvent* event)
{
    const double step = coarseDecades * (event->modifiers().testFlag(Qt::ShiftModifier) ? fineness : 1);
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        nudge(event->key() == Qt::Key_Left ? -step : step);
    else
        QTreeView::keyPressEvent(event);
}

void FactorView::keyReleaseEvent(QKeyEvent* event)
{
    if (!event->isAutoRepeat() && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        finishAdjusting();
    QTreeView::keyReleaseEvent(event);
}

void FactorView::focusOutEvent(QFocusEvent* event)
{
    finishAdjusting();
    QTreeView::focusOutEvent(event);
}

void FactorView::nudge(double decades)
{
    const double steps = std::round(std::log10(factorRowAt(currentIndex()).factor) / std::abs(decades));
    adjust(currentIndex(), toThreeDigits(std::pow(10.0, steps * std::abs(decades) + decades)));
}

void FactorView::adjust(const QModelIndex& row, double factor)
{
    const FactorRow now = factorRowAt(row);
    factor = std::min(factor, now.highestFactor);
    if (!row.isValid() || now.locked || factor == now.factor)
        return;
    m_adjusting = true;
    emit factorAdjusted(row, factor);
}

void FactorView::finishAdjusting()
{
    m_drag.reset();
    if (std::exchange(m_adjusting, false))
        emit adjustingFinished();
}

void FactorView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    fitColumns();
    emit visibleRowsChanged();
}

void FactorView::scrollContentsBy(int dx, int dy)
{
    QTreeView::scrollContentsBy(dx, dy);
    emit visibleRowsChanged();
}

void FactorView::dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& /*roles*/)
{
    // The base class would repaint every row for a change of several cells in one, measure each of 11,000 rows for a
    // change of all, and overwrite what is being typed.
    if (topLeft.row() == bottomRight.row())
        viewport()->update(visualRect(topLeft) | visualRect(bottomRight));
    else
        viewport()->update();
}

/// A column with no title is hidden. The name and the slider share what the others leave.
void FactorView::fitColumns()
{
    if (model() == nullptr)
        return;
    const int digit = fontMetrics().horizontalAdvance('0');
    int rest = viewport()->width();
    for (const auto& [column, digits] : {std::pair(FactorRow::Value, 7.6),
                                         {FactorRow::Precision, 4.6},
                                         {FactorRow::Recall, 4.4},
                                         {FactorRow::Share, 5.6},
                                         {FactorRow::Lock, 4.2}}) {
        setColumnHidden(column, !model()->headerData(column, Qt::Horizontal).isValid());
        setColumnWidth(column, int(digits * digit));
        rest -= columnWidth(column);
    }
    setColumnWidth(FactorRow::Name, std::min(rest * 45 / 100, 26 * digit));
    setColumnWidth(FactorRow::Slider, rest - columnWidth(FactorRow::Name));
}

} // namespace calltune

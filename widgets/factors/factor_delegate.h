#pragma once

#include <QStyledItemDelegate>

namespace calltune {

/// Paints the cells of a FactorView.
class FactorDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// Where a slider's ends lie in its cell.
    static QRectF trackIn(const QRect& cell);
    /// The Lock column holds the reset button in this part, and the lock in the rest.
    static QRect resetButtonIn(const QRect& cell);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace calltune

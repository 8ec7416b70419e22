#pragma once

#include "widgets/factors/factor_row.h"

#include <QTreeView>

#include <optional>

namespace calltune {

/// One row a species, with a slider over its response curve. Only visible rows cost anything. See FactorRow for the
/// model. It changes nothing itself: what the user wants goes out through the signals.
class FactorView : public QTreeView
{
    Q_OBJECT

public:
    explicit FactorView(QWidget* parent = nullptr);

    void setModel(QAbstractItemModel* model) override;
    QModelIndexList visibleRows() const;
    /// Where a factor lies on a row's slider, in the viewport.
    QPoint sliderPoint(int row, double factor) const;

    /// What can be done to the current row. Their keys work while the view has the focus.
    QList<QAction*> rowActions() const { return actions(); }

signals:
    /// Comes at each step of a drag, or press of a key, until `adjustingFinished`.
    void factorAdjusted(const QModelIndex& row, double factor);
    void adjustingFinished();
    void resetRequested(const QModelIndexList& rows);
    void lockToggled(const QModelIndexList& rows);
    void pinToggled(const QModelIndexList& rows);
    void visibleRowsChanged();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& roles) override;

private:
    struct Drag {
        QPersistentModelIndex row;
        double position;
        double lastX;
    };

    void addRowActions();
    void adjust(const QModelIndex& row, double factor);
    void nudge(double decades);
    void followDrag();
    void finishAdjusting();
    void fitColumns();

    std::optional<Drag> m_drag;
    bool m_adjusting = false;
};

} // namespace calltune

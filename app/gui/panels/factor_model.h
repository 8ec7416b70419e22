#pragma once

#include "app/gui/panels/curve_cache.h"

#include <QAbstractTableModel>

namespace calltune {

/// The viewed set's classes for a FactorView, filtered and sorted. Rows hold still while factors change.
class FactorModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum class Order { Labelled, Name, Factor, Predicted, Gap, Table };

    FactorModel(Context& context, CurveCache& curves);

    QString classAt(const QModelIndex& index) const;
    /// Invalid if the class has no row.
    QModelIndex indexOf(const QString& className) const;

    void setFilter(const QString& text);
    Order order() const { return m_order; }
    /// Sorts anew, even by the same order.
    void setOrder(Order order);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void followResults();
    void arrange();
    void refresh();
    FactorRow rowOf(const QString& className) const;
    QString textOf(const QString& className, int column) const;
    QString toolTipOf(const QString& className) const;
    const Analysis& analysis() const;

    Context& m_context;
    CurveCache& m_curves;
    QStringList m_allClasses;
    QStringList m_classes;
    QHash<QString, int> m_rows;
    QString m_filter;
    Order m_order = Order::Labelled;
};

} // namespace calltune

#pragma once

#include "core/tasks/rows/row_task.h"

#include <QAbstractTableModel>

namespace calltune {

/// Some rows of a scene, in order.
struct RowListing {
    RowScene scene;
    const Metric* metric = nullptr; ///< Null without labels.
    std::vector<int> rows;
    std::vector<double> figures; ///< The metric of each scored row.
};

/// The rows that hold `text` in any column and, if `only` is set, are among those: the worst by the metric first.
RowListing listRows(RowScene scene, const Metric& metric, const QString& text,
                    const std::optional<std::vector<int>>& only, const Task& task);

/// A listing's rows, with the prediction, the truth and the other columns. Text is made only for cells in view.
class RowListModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Id, Figure, Predicted, True, FirstDetail };

    using QAbstractTableModel::QAbstractTableModel;

    const std::optional<RowListing>& listing() const { return m_listing; }
    /// Resets the model only if its shape changes, so that a view keeps its place during a drag.
    void setListing(std::optional<RowListing> listing);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textAt(const QModelIndex& index) const;

    std::optional<RowListing> m_listing;
};

} // namespace calltune

#pragma once

#include "app/gui/runs/standings.h"

#include <QAbstractTableModel>

namespace calltune {

/// The standings as a table. Editing a name, a leaderboard score or a time is an undo step.
class RunsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    /// The other metrics stand from `OtherMetrics` on.
    enum Column { Name, MainMetric, Change, WonAndLost, Correlation, Leaderboard, Minutes, File, OtherMetrics };
    enum Role { KeyRole = Qt::UserRole, SortRole };

    RunsModel(Context& context, const Standings& standings);

    /// Whether a column has anything to say with these metrics.
    bool isUseful(int column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Cell {
        QString text;
        QVariant order;
        QString tip;
        QColor colour;
    };

    Cell cellOf(const Standings::Entry& entry, int column) const;
    Cell nameCell(const Contender& contender) const;
    Cell changeCell(const Standings::Entry& entry) const;
    /// -1 for a column of no metric.
    int metricIn(int column) const;

    Context& m_context;
    const Standings& m_standings;
};

} // namespace calltune

#pragma once

#include "app/gui/charts/example_tour.h"
#include "app/gui/runs/runs_model.h"

#include <QWidget>

class QLabel;
class QMenu;
class QTreeView;

namespace calltune {

class ChartView;
class RateForm;

/// The table of runs and snapshots, beside a chart of the species that won and lost, or of score against time.
class RunsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RunsPanel(Context& context, QWidget* parent = nullptr);

    /// The buttons, for the caller to place and own.
    QWidget* tools() const { return m_tools; }
    void fillMenu(QMenu& menu);
    /// What only the sound task has a use for.
    QObjectList soundParts() const;
    QSize sizeHint() const override { return {600, 12 * fontMetrics().height()}; }

protected:
    bool event(QEvent* event) override;

private:
    void makeActions();
    void setUpTable();
    /// Null if there are no entries.
    const Standings::Entry* chosen() const { return m_standings.find(m_chosenKey); }
    void choose(const QString& key);
    void showChosen();
    QString remark() const;
    void takeSnapshot();
    void restore();
    void remove();
    void edit(RunsModel::Column column);
    void pick(int tag, const QString& description);

    Context& m_context;
    Standings m_standings;
    RunsModel m_model;
    QString m_chosenKey;
    QWidget* m_tools;
    QTreeView* m_table;
    QLabel* m_remark;
    RateForm* m_rate;
    ChartView* m_chart;
    QAction* m_take = nullptr;
    QAction* m_restore = nullptr;
    QAction* m_rename = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_baseline = nullptr;
    QAction* m_overlay = nullptr;
    QAction* m_leaderboard = nullptr;
    QAction* m_minutes = nullptr;
    QAction* m_showTime = nullptr;
    ExampleTour m_tour;
};

} // namespace calltune

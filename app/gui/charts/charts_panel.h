#pragma once

#include "app/gui/charts/chart_pages.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace calltune {

class ChartView;

/// Pages of charts that follow the results while they are in view. They are made on a worker, which takes the newest
/// results each time it ends, so a drag never waits for them.
class ChartsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ChartsPanel(Context& context, QWidget* parent = nullptr);

    /// The buttons, for the caller to place and own.
    QWidget* tools() const { return m_tools; }
    void fillMenu(QMenu& menu);
    QSize sizeHint() const override { return {600, 12 * fontMetrics().height()}; }

protected:
    bool event(QEvent* event) override;

private:
    void addPage(const char* name, const QString& title, const QString& tip, ChartWork (*page)(const Context&));
    void refresh();
    void restart();
    void showCharts(std::vector<LinkedChart> charts);
    void showCaption();
    void exportTable();

    Context& m_context;
    QWidget* m_tools;
    QLabel* m_caption;
    QList<QAction*> m_pageActions;
    QAction* m_export;
    ChartWork (*m_page)(const Context&) = speciesCharts;
    QList<ChartView*> m_views;
    std::vector<std::function<Examples(int)>> m_links;
    ChartMemory m_memory;
    bool m_isStale = false;
    ExampleTour m_tour;
    LatestJob m_job;
    LatestJob m_exportJob;
};

} // namespace calltune

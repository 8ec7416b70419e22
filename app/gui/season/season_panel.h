#pragma once

#include "app/gui/season/season_exports.h"
#include "app/gui/season/season_grid.h"

#include <QStackedWidget>

class QToolButton;

namespace calltune {

class ChartView;
class HeatGridView;

/// The Season tab: detections by day and hour beside the hours recorded, or the metric by site and date. While it is in
/// view, a worker makes it anew each time the results come to rest.
class SeasonPanel : public QStackedWidget
{
    Q_OBJECT

public:
    explicit SeasonPanel(Context& context, QWidget* parent = nullptr);

    /// The buttons, for the caller to place and own.
    QWidget* tools() const { return m_tools; }
    void fillMenu(QMenu& menu);

protected:
    bool event(QEvent* event) override;

private:
    void makeMenu();
    void askForLength();
    void followView(const View& before);
    /// Redraws once the rest of the context has heard of the change.
    void refreshSoon();
    void refresh();
    void showGrid(LinkedGrid linked);
    void showCharts(std::vector<LinkedChart> charts);

    Context& m_context;
    SeasonSource m_source;
    SeasonExports m_exports;
    SeasonGridChoice m_choice;
    bool m_showsMetric = false;
    bool m_isStale = false;
    QWidget* m_tools;
    QMenu* m_menu;
    QToolButton* m_menuButton;
    HeatGridView* m_grid;
    LinkedGrid m_gridLinks;
    QList<ChartView*> m_charts;
    std::array<std::function<Examples(int)>, 2> m_chartLinks;
    ExampleTour m_tour;
    QString m_leftOutSentence;
    LatestJob m_job;
};

} // namespace calltune

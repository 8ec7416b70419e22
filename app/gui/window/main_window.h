#pragma once

#include "app/gui/fitting/fit_actions.h"
#include "app/gui/window/export_actions.h"
#include "app/gui/window/play_actions.h"
#include "app/gui/window/project_actions.h"
#include "app/gui/window/task_parts.h"
#include "app/gui/window/view_actions.h"
#include "app/gui/window/window_layout.h"

#include <QMainWindow>

class QStackedWidget;

namespace calltune {

class ChartsPanel;
class FactorsPanel;
class PanelTabs;
class RecipePanel;
class RecordingsPanel;
class ReviewPanel;
class RowChartsPanel;
class RunsPanel;
class SeasonPanel;
class SegmentsPanel;
class StartPage;

/// Assembles the panels and the actions around one Context.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Context& context() { return m_context; }
    ProjectActions& projects() { return m_projects; }
    ExportActions& exports() { return m_exports; }

    /// Takes the size and the layout that the last window had, and stores this one's when it closes.
    void rememberLayout() { m_layout.restore(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addDocks();
    void addToolBar();
    void addMenus();
    void divideByTask();
    QWidget* makeRowsPanel();
    QWidget* makeKnobsPanel();
    void showPage();
    void showTitle();

    Context m_context;
    TaskParts m_parts;
    FitActions m_fitting;
    TimelinePanel* m_timeline;
    RecordingsPanel* m_recordings;
    FactorsPanel* m_factors;
    RecipePanel* m_recipe;
    ChartsPanel* m_charts;
    RunsPanel* m_runs;
    SegmentsPanel* m_segments;
    RowChartsPanel* m_rowCharts;
    PanelTabs* m_tabs;
    ProjectActions m_projects;
    ExportActions m_exports;
    PlayActions m_playing;
    ViewActions m_viewing;
    ReviewPanel* m_review;
    SeasonPanel* m_season;
    StartPage* m_start;
    /// The docks and the timeline, which the start page takes the place of.
    QMainWindow* m_workbench;
    QStackedWidget* m_pages;
    WindowLayout m_layout;
    QMenu* m_viewMenu = nullptr;
    QMenu* m_tuneMenu = nullptr;
    QList<QMenu*> m_projectMenus; ///< Of no use on the start page.
};

} // namespace calltune

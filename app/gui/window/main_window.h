#pragma once

#include "app/gui/fitting/fit_actions.h"
#include "app/gui/window/export_actions.h"
#include "app/gui/window/play_actions.h"
#include "app/gui/window/project_actions.h"
#include "app/gui/window/task_parts.h"
#include "app/gui/window/view_actions.h"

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
    void rememberLayout();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addDocks();
    void addToolBar();
    void addMenus();
    void divideByTask();
    /// So that a project opens on the tab that it was saved on.
    void keepTabInView();
    QWidget* makeRowsPanel();
    QWidget* makeKnobsPanel();
    bool showsAllDocks() const;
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
    StartPage* m_start;
    /// The docks and the timeline, which the start page takes the place of.
    QMainWindow* m_workbench;
    QStackedWidget* m_pages;
    QMenu* m_viewMenu = nullptr;
    QMenu* m_tuneMenu = nullptr;
    bool m_remembersLayout = false;
    QByteArray m_storedDocks;
};

} // namespace calltune

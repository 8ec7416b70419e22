#include "app/gui/window/main_window.h"

#include "app/gui/charts/charts_panel.h"
#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/panels/factors_panel.h"
#include "app/gui/panels/recipe_panel.h"
#include "app/gui/panels/recordings_panel.h"
#include "app/gui/project/project_title.h"
#include "app/gui/review/review_panel.h"
#include "app/gui/rows/knobs_panel.h"
#include "app/gui/rows/row_charts_panel.h"
#include "app/gui/rows/rows_panel.h"
#include "app/gui/runs/runs_panel.h"
#include "app/gui/season/season_panel.h"
#include "app/gui/segments/segments_panel.h"
#include "app/gui/window/common_entries.h"
#include "app/gui/window/status_bar.h"
#include "widgets/common/controls.h"
#include "widgets/common/dock_grip.h"
#include "widgets/common/notices.h"
#include "widgets/common/panel_tabs.h"
#include "widgets/common/start_page.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDialog>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace calltune {

MainWindow::MainWindow()
    : m_parts(m_context.document),
      m_fitting(m_context, this),
      m_timeline(new TimelinePanel(m_context)),
      m_recordings(new RecordingsPanel(m_context)),
      m_factors(new FactorsPanel(m_context, m_fitting)),
      m_recipe(new RecipePanel(m_context, m_fitting)),
      m_charts(new ChartsPanel(m_context)),
      m_runs(new RunsPanel(m_context)),
      m_segments(new SegmentsPanel(m_context, m_timeline->timeline())),
      m_rowCharts(new RowChartsPanel(m_context)),
      m_tabs(new PanelTabs),
      m_projects(m_context, this),
      m_exports(m_context, m_timeline->timeline(), this),
      m_playing(m_context, *m_timeline, this),
      m_viewing(m_context, this),
      m_review(new ReviewPanel(m_context, m_playing.player())),
      m_season(new SeasonPanel(m_context)),
      m_start(new StartPage(m_projects.openActions())),
      m_workbench(new QMainWindow),
      m_pages(new QStackedWidget),
      m_layout(*this, *m_workbench, m_context.document)
{
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/calltune.svg"));
    resize(QSize(1500, 940).boundedTo(screen()->availableSize()));
    m_tabs->addPanel(m_recipe, tr("Recipe"), tr("The steps that turn raw scores into calibrated ones"));
    m_tabs->addPanel(m_charts, tr("Charts"), tr("Charts of one species and of all"), m_charts->tools());
    m_tabs->addPanel(m_runs, tr("Runs"), tr("Models and snapshots of recipes, compared"), m_runs->tools());
    m_tabs->addPanel(m_segments, tr("Segments"), tr("Pseudo-labels: their thresholds, likely mistakes, and exports"),
                     m_segments->makeTools());
    m_tabs->addPanel(m_review, tr("Review"), tr("Judge detections by ear, and find thresholds"), m_review->tools());
    m_tabs->addPanel(m_season, tr("Season"), tr("Detections by site, day and hour, beside the hours recorded"),
                     m_season->tools());

    // It takes the place and the key of the other charts.
    m_tabs->addTwin(m_charts, m_rowCharts, tr("Charts of the task, and the metric by a column"), m_rowCharts->tools());

    auto* banner = new Banner;
    m_workbench->setWindowFlags(Qt::Widget);
    m_workbench->setCentralWidget(m_parts.either(m_timeline, [this] { return makeRowsPanel(); }));
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_workbench);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(6, 0, 6, 0);
    layout->addWidget(m_pages, 1);
    // Below the panels, so that a message never moves a slider from under the pointer.
    layout->addWidget(banner);
    auto* notices = new Notices;
    layout->addWidget(notices);
    setStatusBar(new StatusBar(m_context.activity));
    addDocks();
    addToolBar();
    addMenus();
    divideByTask();
    keepTabInView(*m_tabs, m_context.document);

    connect(&m_context.activity, &Activity::messagePosted, banner, &Banner::showMessage);
    connect(&m_context.activity, &Activity::noticePosted, notices, &Notices::showNotice);
    connect(&m_context.document, &Document::workspaceChanged, this, &MainWindow::showPage);
    connect(&m_context.document, &Document::statusChanged, this, &MainWindow::showTitle);
    connect(m_review, &ReviewPanel::detectionsExportRequested, &m_exports, &ExportActions::askForDetections);
    connect(m_segments, &SegmentsPanel::inputsRequested, this, [this] { m_projects.showInputs({}); });
    connect(m_start, &StartPage::projectChosen, this, [this](const QString& path) { m_projects.openPaths({path}); });
    showPage();
    showTitle();
}

MainWindow::~MainWindow()
{
    // Child widgets would otherwise outlive the context that they use.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::addDocks()
{
    const auto add = [this](const char* name, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(title);
        dock->setObjectName(name);
        dock->setWidget(panel);
        dock->setTitleBarWidget(new DockGrip(area == Qt::LeftDockWidgetArea ? title : QString()));
        dock->setAutoFillBackground(true);
        m_workbench->addDockWidget(area, dock);
        return dock;
    };
    m_workbench->setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_workbench->setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_parts.add(TaskParts::Use::Sound, {add("recordings", tr("Recordings"), m_recordings, Qt::LeftDockWidgetArea)});
    add("factors", tr("Factors"), m_parts.either(m_factors, [this] { return makeKnobsPanel(); }),
        Qt::RightDockWidgetArea);
    add("tabs", tr("Tabs"), m_tabs, Qt::BottomDockWidgetArea);
}

void MainWindow::addToolBar()
{
    QToolBar* bar = QMainWindow::addToolBar(tr("Toolbar"));
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    auto* open = new QMenu(this);
    open->addActions(m_projects.openActions());
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    const auto addForSound = [&](const QList<QWidget*>& widgets) {
        for (QWidget* widget : widgets) {
            bar->addWidget(widget);
            m_parts.add(TaskParts::Use::Sound, {widget});
        }
    };
    bar->addWidget(menuButton(open, tr("Open"), tr("Opens files, a folder or the demo")));
    addForSound(m_playing.makeToolButtons());
    for (QWidget* widget : m_viewing.makeToolButtons())
        bar->addWidget(widget);
    addForSound(m_timeline->makeToolButtons());
    bar->addWidget(gap);
    bar->addWidget(actionButton(m_exports.exportScoresAction(), true));
    connect(m_pages, &QStackedWidget::currentChanged, bar,
            [this, bar] { bar->setVisible(m_pages->currentWidget() == m_workbench); });
    bar->hide();
}

void MainWindow::addMenus()
{
    using enum TaskParts::Use;
    QMenu& file = *menuBar()->addMenu(tr("&File"));
    m_projects.fillMenu(file);
    file.addSeparator();
    m_exports.fillMenu(file);
    file.addSeparator();
    file.addAction(makeAction(this, "quit", tr("&Quit"), tr("Closes the window"), tr("Ctrl+Q"), [this] { close(); }));

    QMenu& edit = *menuBar()->addMenu(tr("&Edit"));
    addUndoEntries(edit, m_context.document.undoStack());
    edit.addSeparator();
    m_recipe->fillMenu(edit);

    QMenu& view = *menuBar()->addMenu(tr("&View"));
    m_parts.addEntries(Sound, view, [&] {
        m_recordings->fillMenu(view);
        view.addSeparator();
        m_timeline->fillMenu(view);
    });
    view.addSeparator();
    m_viewing.fillMenu(view);
    view.addSeparator();
    view.addActions(m_tabs->showActions());
    QMenu* panels = view.addMenu(tr("Panels"));
    for (const QDockWidget* dock : m_workbench->findChildren<QDockWidget*>())
        panels->addAction(dock->toggleViewAction());

    m_playing.fillMenu(*menuBar()->addMenu(tr("&Play")));
    QMenu& tune = *menuBar()->addMenu(tr("&Tune"));
    m_fitting.fillMenu(tune);
    m_parts.addEntries(Sound, tune, [&] { m_factors->fillMenu(tune); });

    QMenu& compare = *menuBar()->addMenu(tr("&Compare"));
    m_parts.addEntries(Sound, compare, [&] { m_charts->fillMenu(compare); });
    m_parts.addEntries(Rows, compare, [&] { m_rowCharts->fillMenu(compare); });
    compare.addSeparator();
    m_runs->fillMenu(compare);
    compare.addSeparator();
    m_parts.addEntries(Sound, compare, [&] { m_season->fillMenu(compare); });

    m_segments->fillMenu(*menuBar()->addMenu(tr("&Segments")));
    m_review->fillMenu(*menuBar()->addMenu(tr("&Review")));

    QMenu& help = *menuBar()->addMenu(tr("&Help"));
    addHelpEntries(help, *this);
    for (QMenu* menu : menuBar()->findChildren<QMenu*>())
        menu->setToolTipsVisible(true);

    m_viewMenu = &view;
    m_tuneMenu = &tune;
    for (QAction* entry : menuBar()->actions()) {
        if (!QList{&file, &edit, &view, &tune, &compare, &help}.contains(entry->menu()))
            m_parts.add(Sound, {entry});
        if (!QList{&file, &view, &help}.contains(entry->menu()))
            m_projectMenus << entry->menu();
    }
}

/// A tab, like a menu, is taken to be about sound unless it is named here.
void MainWindow::divideByTask()
{
    using enum TaskParts::Use;
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (QWidget* panel = m_tabs->widget(index); panel != m_recipe && panel != m_runs)
            m_parts.add(panel == m_rowCharts ? Rows : Sound, {panel});
    }
    m_parts.add(Sound, m_fitting.soundParts() + m_recipe->soundParts() + m_runs->soundParts() + m_viewing.soundParts() +
                           m_exports.soundParts());
}

QWidget* MainWindow::makeRowsPanel()
{
    auto* panel = new RowsPanel(m_context);
    m_parts.addEntries(TaskParts::Use::Rows, *m_viewMenu, [&] { panel->fillMenu(*m_viewMenu); });
    m_tabs->setPanelShown(m_rowCharts, true);
    m_tabs->setCurrentWidget(m_rowCharts);
    connect(m_rowCharts, &RowChartsPanel::rowsPicked, panel, &RowsPanel::showOnly);
    return panel;
}

QWidget* MainWindow::makeKnobsPanel()
{
    auto* panel = new KnobsPanel(m_context, m_fitting);
    m_parts.addEntries(TaskParts::Use::Rows, *m_tuneMenu, [&] { panel->fillMenu(*m_tuneMenu); });
    return panel;
}

void MainWindow::showPage()
{
    if (m_context.document.isEmpty())
        m_start->setRecentProjects(ProjectActions::recentProjects());
    m_pages->setCurrentIndex(m_context.document.isEmpty() ? 0 : 1);
    for (QMenu* menu : std::as_const(m_projectMenus))
        menu->setEnabled(!m_context.document.isEmpty());
    m_workbench->centralWidget()->setFocus();
    m_layout.restoreDocks();
}

void MainWindow::showTitle()
{
    const Document& document = m_context.document;
    setWindowTitle(document.isEmpty() ? "CallTune[*]" : titleOf(document).remove("[*]") + "[*] – CallTune");
    setWindowModified(document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_projects.mayClose());
    if (event->isAccepted())
        m_layout.store();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    takeDroppedPaths(*event);
}

void MainWindow::dropEvent(QDropEvent* event)
{
    if (const QStringList paths = takeDroppedPaths(*event); !m_fitting.openDropped(paths))
        m_projects.openPaths(paths);
}

} // namespace calltune

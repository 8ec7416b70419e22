#include "app/gui/season/season_panel.h"

#include "app/gui/season/split_charts.h"
#include "core/formats/values.h"
#include "widgets/charts/chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_tabs.h"
#include "widgets/season/heat_grid_view.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QEvent>
#include <QInputDialog>
#include <QMenu>
#include <QToolButton>

namespace calltune {

SeasonPanel::SeasonPanel(Context& context, QWidget* parent)
    : QStackedWidget(parent),
      m_context(context),
      m_source(context),
      m_exports(context, m_source, this),
      m_tools(new QWidget),
      m_menu(new QMenu(tr("Seaso&n"), this)),
      m_menuButton(menuButton(m_menu, tr("What the season shows"),
                              tr("Species, sites, effort or the metric; by day, week or month"))),
      m_grid(new HeatGridView),
      m_tour(context)
{
    makeMenu();
    auto* buttons = new QHBoxLayout(m_tools);
    buttons->setContentsMargins(0, 0, 8, 2);
    buttons->setSpacing(4);
    buttons->addStretch();
    buttons->addWidget(m_menuButton);
    buttons->addWidget(
        menuButton(m_exports.menu(), tr("CSV"), tr("Writes the counts, or the metrics by site or date, as a table")));

    addWidget(m_grid);
    auto* row = new QHBoxLayout(widget(addWidget(new QWidget)));
    row->setContentsMargins(6, 3, 0, 0);
    for (const auto& current : m_chartLinks) {
        row->addWidget(m_charts.emplace_back(new ChartView), 1);
        connect(m_charts.back(), &ChartView::picked, this, [this, &current](const ChartMark& mark) {
            m_tour.visit(mark.text, [link = current, tag = mark.tag](const Task&) { return link(tag); });
        });
    }
    connect(m_grid, &HeatGridView::picked, this, [this](HeatCell cell) {
        m_tour.visit(m_grid->grid().textOf(cell), std::bind_front(m_gridLinks.examplesOf, cell));
    });

    context.activity.track(m_job, Activity::Visibility::Shown);
    context.activity.makePatient(m_job);
    connect(&context.results, &Results::settled, this, &SeasonPanel::refreshSoon);
    connect(&context.results, &Results::comparingChanged, this, &SeasonPanel::refreshSoon);
    connect(&context.document, &Document::viewChanged, this, &SeasonPanel::followView);
    connect(&context.places, &PlaceIndex::changed, this, [this] {
        m_job.cancel();
        refreshSoon();
    });
}

void SeasonPanel::makeMenu()
{
    using enum SeasonGridChoice::Rows;
    m_menu->setToolTipsVisible(true);
    const auto add = [this](QActionGroup* group, const char* name, const QString& title, const QString& tip,
                            std::function<void()> choose) {
        QAction* action = makeAction(this, name, title, tip, {}, [this, choose = std::move(choose)] {
            choose();
            refreshSoon();
            PanelTabs::bringUp(this);
        });
        action->setCheckable(true);
        action->setActionGroup(group);
        action->setChecked(group != nullptr && group->actions().size() == 1);
        m_menu->addAction(action);
    };
    auto* pages = new QActionGroup(this);
    const auto addPage = [&](const char* name, const QString& title, const QString& tip,
                             std::optional<SeasonGridChoice::Rows> rows) {
        add(pages, name, title, tip, [=, this] {
            m_showsMetric = !rows;
            m_choice.rows = rows.value_or(m_choice.rows);
            setMenuButtonText(m_menuButton, title);
        });
    };
    addPage("seasonSpecies", tr("Species"), tr("A row for each species that was detected"), Species);
    addPage("seasonSitesOfSpecies", tr("Sites: chosen species"),
            tr("A row for each site, with the detections of the chosen species"), SitesOfSpecies);
    addPage("seasonSites", tr("Sites: all species"), tr("A row for each site, with all its detections"), Sites);
    addPage("seasonHours", tr("Sites: hours recorded"), tr("When each site was recorded, and for how long"), SiteHours);
    addPage("seasonMetric", tr("Metric by site and date"), tr("The chosen tile's metric within each site and each day"),
            {});
    setMenuButtonText(m_menuButton, tr("Species"));

    m_menu->addSeparator();
    add(nullptr, "seasonPerHour", tr("Per hour recorded"), tr("Divides each count by its effort"),
        [this] { m_choice.isPerHour = !m_choice.isPerHour; });
    add(nullptr, "seasonUnthresholded", tr("Also species with no threshold"),
        tr("Counts them at the recipe's common threshold, with no known precision"),
        [this] { m_source.toggleUnthresholded(); });
    m_menu->addSeparator();
    auto* periods = new QActionGroup(this);
    add(periods, "seasonFitting", tr("Days, or what fits"), tr("Weeks or months where there are over 200 days"),
        [this] { m_choice.period = Period::None; });
    add(periods, "seasonDays", tr("Days"), tr("A column for each day"), [this] { m_choice.period = Period::Day; });
    add(periods, "seasonWeeks", tr("Weeks"), tr("A column for each week, from Monday"),
        [this] { m_choice.period = Period::Week; });
    add(periods, "seasonMonths", tr("Months"), tr("A column for each month"),
        [this] { m_choice.period = Period::Month; });
    m_menu->addSeparator();
    m_menu->addAction(makeAction(this, "recordingLength", tr("Recording Length…"),
                                 tr("How long the recordings are that have no audio here"), {},
                                 [this] { askForLength(); }));
}

void SeasonPanel::fillMenu(QMenu& menu)
{
    menu.addMenu(m_menu);
    menu.addMenu(m_exports.menu());
}

void SeasonPanel::askForLength()
{
    Document& document = m_context.document;
    bool accepted = false;
    const double seconds =
        QInputDialog::getDouble(this, tr("Recording Length"),
                                tr("A list of detections does not tell how long a recording is.\nSeconds, for those "
                                   "with no audio (0 to estimate):"),
                                document.project().inputs.recordingSeconds.value_or(0), 0, maxSeconds, 1, &accepted);
    if (!accepted || document.isEmpty())
        return;
    Workspace workspace = *document.workspace();
    workspace.inputs.recordingSeconds = seconds > 0 ? std::optional(seconds) : std::nullopt;
    document.setWorkspace(workspace);
}

void SeasonPanel::followView(const View& before)
{
    const View& view = m_context.document.view();
    const bool followsSpecies = !m_showsMetric && m_choice.rows == SeasonGridChoice::Rows::SitesOfSpecies;
    if (view.filter != before.filter || view.names != before.names ||
        (followsSpecies && view.species != before.species))
        refreshSoon();
    else if (view.species != before.species)
        m_grid->setMarkedRow(int(m_gridLinks.classOfRow.indexOf(view.species)));
}

bool SeasonPanel::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange) {
        refreshSoon();
    } else if (event->type() == QEvent::Hide && !event->spontaneous()) {
        // The links keep whole tables alive.
        m_job.cancel();
        showCharts({});
        showGrid({});
    }
    return QStackedWidget::event(event);
}

void SeasonPanel::refreshSoon()
{
    m_isStale = true;
    QMetaObject::invokeMethod(this, &SeasonPanel::refresh, Qt::QueuedConnection);
}

void SeasonPanel::refresh()
{
    // A running job is left to end, since it may be measuring a season's audio.
    if (!isVisible() || m_job.isRunning() || !std::exchange(m_isStale, false))
        return;
    if (!m_source.isReady()) {
        showGrid({{.emptyText = m_context.results.viewed() == nullptr ? whyUnlabelled(m_context)
                                                                      : tr("Finding sites and dates…")}});
    } else if (m_showsMetric) {
        m_job.start(
            [work = splitCharts(m_context, m_choice.period)](const Task& task) {
                ChartMemory none;
                return work(none, task);
            },
            [this](std::vector<LinkedChart> charts) {
                showCharts(std::move(charts));
                refresh();
            });
    } else {
        m_choice.species = chartedSpecies(m_context);
        if (const QString sentence = m_source.leftOutSentence(); std::exchange(m_leftOutSentence, sentence) != sentence)
            m_context.activity.inform(sentence);
        m_job.start(
            [make = m_source.maker(), set = m_context.document.view().set, choice = m_choice,
             look = ChartLook(m_context)](const Task& task) { return seasonGrid(make(task), set, choice, look, task); },
            [this](LinkedGrid linked) {
                showGrid(std::move(linked));
                refresh();
            });
    }
}

void SeasonPanel::showGrid(LinkedGrid linked)
{
    linked.grid.markedRow = int(linked.classOfRow.indexOf(m_context.document.view().species));
    m_grid->setGrid(std::exchange(linked.grid, {}));
    m_gridLinks = std::move(linked);
    setCurrentWidget(m_grid);
}

void SeasonPanel::showCharts(std::vector<LinkedChart> charts)
{
    const auto used = std::ssize(charts);
    charts.resize(m_charts.size());
    for (int index = 0; index < m_charts.size(); ++index) {
        m_charts[index]->setChart(std::move(charts[index].chart));
        m_charts[index]->setVisible(index < used);
        m_chartLinks[index] = std::move(charts[index].examplesOf);
    }
    setCurrentWidget(m_charts.front()->parentWidget());
}

} // namespace calltune

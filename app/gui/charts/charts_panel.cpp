#include "app/gui/charts/charts_panel.h"

#include "app/gui/dialogs/file_choosers.h"
#include "core/fit/fit_tables.h"
#include "core/metrics/known_metrics.h"
#include "widgets/charts/chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_tabs.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace calltune {

ChartsPanel::ChartsPanel(Context& context, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_tools(new QWidget),
      m_caption(plainLabel()),
      m_export(makeAction(this, "exportSpeciesTable", tr("Export the Species &Table…"),
                          tr("Writes each species' counts, factor and metrics as CSV"), {}, [this] { exportTable(); })),
      m_tour(context)
{
    addPage("speciesCharts", tr("Species"),
            tr("Precision and recall, ROC, reliability and scores of the chosen species"), speciesCharts);
    addPage("lossCharts", tr("All species"), tr("Which species outrank which, and where the metric is lost"),
            lossCharts);
    addPage("shiftCharts", tr("No labels"), tr("Prevalences and percentiles, before and after the recipe"),
            shiftCharts);
    m_pageActions.front()->setChecked(true);
    m_export->setIconText(tr("CSV…"));
    m_export->setEnabled(false);

    m_caption->setObjectName("chartedSpecies");
    m_caption->setWordWrap(false);
    m_caption->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* buttons = new QHBoxLayout(m_tools);
    buttons->setContentsMargins(0, 0, 8, 2);
    buttons->setSpacing(4);
    buttons->addWidget(m_caption, 1);
    buttons->addSpacing(4);
    for (QAction* action : m_pageActions + QList{m_export})
        buttons->addWidget(actionButton(action));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 3, 0, 0);
    layout->setSpacing(2);
    constexpr int mostCharts = 4;
    for (int index = 0; index < mostCharts; ++index) {
        auto* view = m_views.emplace_back(new ChartView);
        layout->addWidget(view, 1);
        view->hide();
        connect(view, &ChartView::picked, this, [this, index](const ChartMark& mark) {
            m_tour.visit(mark.text, [link = m_links[index], tag = mark.tag](const Task&) { return link(tag); });
        });
    }

    context.activity.track(m_job, Activity::Visibility::Patient);
    context.activity.track(m_exportJob, Activity::Visibility::Cancellable);
    connect(&context.results, &Results::rebuilt, this, [this] {
        m_export->setEnabled(m_context.results.labelled() != nullptr);
        restart();
    });
    connect(&context.results, &Results::factorChanged, this, &ChartsPanel::refresh);
    connect(&context.results, &Results::comparingChanged, this, &ChartsPanel::refresh);
    // The lanes' order follows all else that the charts read: the work at rest, the species, the names, the colours.
    connect(&context.lanes, &LaneOrder::changed, this, &ChartsPanel::refresh);
}

void ChartsPanel::addPage(const char* name, const QString& title, const QString& tip, ChartWork (*page)(const Context&))
{
    QAction* action = makeAction(this, name, tr("Charts: %1").arg(title), tip,
                                 tr("Alt+%1").arg(m_pageActions.size() + 1), [this, page] {
                                     m_page = page;
                                     restart();
                                     PanelTabs::bringUp(this);
                                 });
    action->setIconText(title);
    action->setCheckable(true);
    action->setActionGroup(m_pageActions.isEmpty() ? new QActionGroup(this) : m_pageActions.front()->actionGroup());
    m_pageActions << action;
}

void ChartsPanel::fillMenu(QMenu& menu)
{
    menu.addActions(m_pageActions);
    menu.addAction(m_export);
}

bool ChartsPanel::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange) {
        restart();
    } else if (event->type() == QEvent::Hide && !event->spontaneous()) {
        // The links and the memory keep whole tables alive.
        m_job.cancel();
        m_memory = {};
        showCharts({});
    }
    return QWidget::event(event);
}

void ChartsPanel::restart()
{
    m_job.cancel();
    // From the event loop, because the rest of the context has yet to hear of the change.
    m_isStale = true;
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (m_isStale)
                refresh();
        },
        Qt::QueuedConnection);
}

void ChartsPanel::refresh()
{
    m_isStale = true;
    if (!isVisible() || m_job.isRunning())
        return;
    m_isStale = false;
    showCaption();
    m_job.start(
        [work = m_page(m_context), memory = m_memory](const Task& task) mutable {
            std::vector<LinkedChart> charts = work(memory, task);
            return std::pair(std::move(charts), std::move(memory));
        },
        [this](std::pair<std::vector<LinkedChart>, ChartMemory> made) {
            m_memory = std::move(made.second);
            showCharts(std::move(made.first));
            if (m_isStale)
                refresh();
        });
}

void ChartsPanel::showCharts(std::vector<LinkedChart> charts)
{
    auto* row = static_cast<QHBoxLayout*>(layout());
    m_links.clear();
    for (int index = 0; index < m_views.size(); ++index) {
        const bool isUsed = index < std::ssize(charts);
        LinkedChart linked = isUsed ? std::move(charts[index]) : LinkedChart();
        // Names along an axis and a column for every species need the width.
        const bool isWide = !linked.chart.x.hasTicks || (index == 0 && !linked.chart.y.rows.isEmpty());
        row->setStretch(index, isWide ? 5 : 3);
        m_views[index]->setChart(std::move(linked.chart));
        m_views[index]->setVisible(isUsed);
        m_links.push_back(std::move(linked.examplesOf));
    }
}

void ChartsPanel::showCaption()
{
    const Results& results = m_context.results;
    const bool isOfLabels = m_page != shiftCharts;
    const bool isOfTarget = m_context.document.view().set == Set::Target;
    QStringList parts;
    if (m_page == speciesCharts && results.labelled() != nullptr)
        parts << m_context.document.displayName(chartedSpecies(m_context));
    if (isOfTarget && (!isOfLabels || results.labelled() != nullptr))
        parts << (isOfLabels ? tr("tuning set") : tr("target set"));
    if (results.isComparing())
        parts << tr("raw");
    const QString caption = parts.join(" · ");
    m_caption->setText(m_caption->fontMetrics().elidedText(caption, Qt::ElideMiddle, m_caption->width()));
    describe(m_caption, caption, tr("%1\nChoose a species among the sliders or the lanes.").arg(caption));
}

void ChartsPanel::exportTable()
{
    QString path = chooseFileToWrite(this, tr("Export the Species Table"), "species.csv", tr("Tables (*.csv)"));
    const SetResults* set = m_context.results.labelled();
    if (path.isEmpty() || set == nullptr)
        return;
    m_exportJob.start(
        [path, analysis = set->calibrated.analysis, workspace = m_context.document.workspace(),
         project = m_context.document.path()](const Task& task) mutable {
            task.report(tr("Measuring each species"), 0);
            analysis.measure(metricsKnownFrom(analysis.truth()), task);
            writeClassTable(path, analysis, workspace->inputFiles() << project);
            return path;
        },
        [this](const QString& written) {
            m_context.activity.inform(tr("Wrote the species table to %1").arg(written));
        });
}

} // namespace calltune

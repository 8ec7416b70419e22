#include "app/gui/rows/row_charts_panel.h"

#include "app/gui/rows/plot_charts.h"
#include "core/tasks/rows/column_split.h"
#include "widgets/charts/chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_tabs.h"

#include <QBoxLayout>
#include <QEvent>
#include <QMenu>
#include <QToolButton>

namespace calltune {
namespace {

/// Of many groups, the largest.
RowPlot plotOfSplit(const RowScene& scene, const QString& column, const Metric& metric, const Task& task)
{
    constexpr std::size_t mostGroups = 60;
    ColumnSplit split = splitByColumn(scene.analysis, scene.workspace->details, column, {&metric}, task);
    RowPlot plot{.kind = RowPlot::Kind::Bars,
                 .title = RowChartsPanel::tr("%1 by %2").arg(metric.title, column),
                 .description = RowChartsPanel::tr("The metric within each value of the column, whose count of rows "
                                                   "stands in brackets. A small group varies much by chance.")};
    if (split.measured.size() > mostGroups) {
        plot.note = RowChartsPanel::tr("largest %1 of %2").arg(mostGroups).arg(split.measured.size());
        std::ranges::stable_sort(split.measured, std::greater(), &GroupMeasures::rows);
        split.measured.resize(mostGroups);
    }
    std::vector cellOfGroup(split.groups.names.size(), -1);
    for (const GroupMeasures& group : split.measured) {
        const QString name = split.groups.names[group.group].isEmpty() ? RowChartsPanel::tr("(empty)")
                                                                       : split.groups.names[group.group].left(60);
        cellOfGroup[group.group] = int(plot.cells.size());
        plot.cells.push_back({.at = {group.values.front(), double(plot.names.size())},
                              .label = metricText(group.values.front()),
                              .text = QString("%1 %2: %3").arg(column, name, metricText(group.values.front()))});
        plot.names << QString("%1 (%2)").arg(name, QString::number(group.rows));
    }
    for (int row = 0; row < std::ssize(split.groups.ofRecording); ++row) {
        if (const int cell = cellOfGroup[split.groups.ofRecording[row]]; cell >= 0)
            plot.cells[cell].rows.push_back(row);
    }
    return plot;
}

} // namespace

RowChartsPanel::RowChartsPanel(Context& context, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_tools(new QWidget),
      m_columns(new QMenu(tr("Split the Metric &By"), this)),
      m_job(context, [this](LatestJob& job) { start(job); })
{
    QToolButton* button =
        menuButton(m_columns, tr("Split by"), tr("The column within whose values the metric is charted"));
    const auto showColumn = [this, button] {
        setMenuButtonText(button,
                          tr("Split by %1").arg(splitColumn().isEmpty() ? tr("a column") : splitColumn().left(24)));
        button->setEnabled(!splitColumn().isEmpty());
    };
    m_columns->setObjectName("splitBy");
    fillOnOpening(m_columns, [this, showColumn] {
        for (const QString& name : columnsToSplitBy(m_context.document.workspace()->details)) {
            addChoice(m_columns, name, name == splitColumn(), [=, this] {
                m_column = name;
                showColumn();
                m_job.request();
                PanelTabs::bringUp(this);
            });
        }
    });
    auto* buttons = new QHBoxLayout(m_tools);
    buttons->setContentsMargins(0, 0, 8, 2);
    buttons->addStretch();
    buttons->addWidget(button);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 3, 0, 0);
    layout->setSpacing(2);

    connect(&context.document, &Document::workspaceChanged, this, showColumn);
    // Their cells hold the rows of the old table.
    connect(&context.document, &Document::workspaceChanged, this, [this] { showPlots({}, " "); });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.species != m_context.document.view().species)
            m_job.request();
    });
}

void RowChartsPanel::fillMenu(QMenu& menu)
{
    menu.addMenu(m_columns);
}

QString RowChartsPanel::splitColumn() const
{
    const QStringList names = columnsToSplitBy(m_context.document.workspace()->details);
    return names.contains(m_column) ? m_column : names.value(0);
}

bool RowChartsPanel::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange)
        m_job.request();
    return QWidget::event(event);
}

void RowChartsPanel::start(LatestJob& job)
{
    if (!isVisible())
        return;
    std::optional<RowScene> scene = sceneOf(m_context, m_context.results.labelled());
    if (!scene) {
        showPlots({}, m_context.document.workspace()->labels.isEmpty()
                          ? tr("These charts need the truth. Drop it on the window.")
                          : " ");
        return;
    }
    job.start(
        [scene = std::move(*scene), column = splitColumn(), &metric = m_context.results.metric()](const Task& task) {
            std::vector<RowPlot> plots = scene.workspace->task().rows->plots(scene);
            if (!column.isEmpty())
                plots.push_back(plotOfSplit(scene, column, metric, task));
            return plots;
        },
        [this](std::vector<RowPlot> plots) { showPlots(std::move(plots)); });
}

void RowChartsPanel::showPlots(std::vector<RowPlot> plots, const QString& whyNone)
{
    m_plots = std::move(plots);
    const qsizetype count = std::max<qsizetype>(1, std::ssize(m_plots));
    for (qsizetype index = m_views.size(); index < count; ++index) {
        static_cast<QHBoxLayout*>(layout())->addWidget(m_views.emplace_back(new ChartView), 1);
        connect(m_views.back(), &ChartView::picked, this, [this, index](const ChartMark& mark) {
            if (const RowPlot::Cell& cell = m_plots[index].cells[mark.tag]; !cell.rows.empty())
                emit rowsPicked(cell.text, cell.rows);
        });
    }
    for (qsizetype index = 0; index < m_views.size(); ++index) {
        m_views[index]->setChart(index < std::ssize(m_plots) ? chartOfPlot(m_plots[index], Theme::current())
                                                             : Chart{.emptyText = whyNone});
        m_views[index]->setVisible(index < count);
    }
}

} // namespace calltune

#include "app/gui/runs/runs_panel.h"

#include "app/gui/runs/rate_form.h"
#include "app/gui/runs/run_charts.h"
#include "core/recipe/task_type.h"
#include "widgets/charts/chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_tabs.h"
#include "widgets/common/window_terms.h"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeView>

namespace calltune {

namespace {

/// Marks the sorted column in its heading. The header's own indicator would widen every column.
class SortedRuns : public QSortFilterProxyModel
{
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const QVariant value = QSortFilterProxyModel::headerData(section, orientation, role);
        const bool isMarked = role == Qt::DisplayRole && section == sortColumn();
        return isMarked ? QVariant(value.toString() + (sortOrder() == Qt::AscendingOrder ? " ▴" : " ▾")) : value;
    }
};

/// Fills an editor only as it opens. Standings that arrive later must not replace what is being typed.
class RunsDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        if (!editor->isVisible())
            QStyledItemDelegate::setEditorData(editor, index);
    }
};

} // namespace

RunsPanel::RunsPanel(Context& context, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_standings(context),
      m_model(context, m_standings),
      m_tools(new QWidget),
      m_table(new QTreeView),
      m_remark(plainLabel({}, true)),
      m_rate(new RateForm(context)),
      m_chart(new ChartView),
      m_tour(context)
{
    makeActions();
    setUpTable();
    auto* buttons = new QHBoxLayout(m_tools);
    buttons->setContentsMargins(0, 0, 8, 2);
    buttons->setSpacing(4);
    buttons->addStretch();
    for (QAction* action : {m_take, m_restore, m_baseline, m_overlay, m_showTime}) {
        QToolButton* button = actionButton(action);
        buttons->addWidget(button);
        connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    }

    m_remark->setObjectName("runsRemark");
    m_remark->setIndent(4);
    m_chart->setObjectName("runsChart");
    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 0, 2);
    column->setSpacing(2);
    column->addWidget(m_table, 1);
    column->addWidget(m_remark);
    column->addWidget(m_rate);
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(m_chart);
    splitter->setSizes({7200, 2800});

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 3, 0, 0);
    layout->addWidget(splitter);

    connect(&m_standings, &Standings::changed, this, &RunsPanel::showChosen);
    connect(m_rate, &RateForm::sourceChanged, this, &RunsPanel::showChosen);
    connect(m_chart, &ChartView::picked, this, [this](const ChartMark& mark) { pick(mark.tag, mark.text); });
    connect(&context.document, &Document::workspaceChanged, this, &RunsPanel::showChosen);
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (const View& view = m_context.document.view(); view.overlay != before.overlay || view.names != before.names)
            showChosen();
    });
    showChosen();
}

void RunsPanel::makeActions()
{
    Document& document = m_context.document;
    m_take = makeAction(this, "takeSnapshot", tr("Take a &Snapshot"), tr("Keeps the recipe as it is now, under a name"),
                        tr("Ctrl+Shift+N"), [this] { takeSnapshot(); });
    m_restore = makeAction(this, "restoreSnapshot", tr("&Restore the Snapshot"),
                           tr("Makes the chosen snapshot's recipe the current one"), {}, [this] { restore(); });
    m_rename = makeAction(this, "renameSnapshot", tr("Re&name the Snapshot"),
                          tr("Gives the chosen snapshot another name"), Qt::Key_F2, [this] { edit(RunsModel::Name); });
    m_remove = makeAction(this, "deleteSnapshot", tr("&Delete the Snapshot"), tr("Undo brings it back"), Qt::Key_Delete,
                          [this] { remove(); });
    m_baseline =
        makeAction(this, "setBaseline", tr("Use as the &Baseline"), tr("Compares all others with the chosen line"),
                   tr("Ctrl+Shift+B"), [this, &document] { document.setView(&View::baseline, m_chosenKey); });
    m_overlay =
        makeAction(this, "overlayRun", tr("&Overlay in the Lanes"),
                   tr("Draws the chosen line's scores over the current ones"), tr("Ctrl+Shift+Y"), [this, &document] {
                       document.setView(&View::overlay, m_overlay->isChecked() ? m_chosenKey : QString());
                   });
    m_leaderboard = makeAction(this, "setLeaderboard", tr("Type the &Leaderboard Score"),
                               tr("Notes what the chosen line scored on a leaderboard"), {},
                               [this] { edit(RunsModel::Leaderboard); });
    m_minutes =
        makeAction(this, "setMinutes", tr("Type the &Inference Time"),
                   tr("Notes how many minutes the chosen line takes"), {}, [this] { edit(RunsModel::Minutes); });
    m_showTime = makeAction(this, "plotTime", tr("&Plot Score against Time"),
                            tr("Plots score against inference time, with the best trade-offs"), tr("Alt+4"), [this] {
                                PanelTabs::bringUp(this);
                                showChosen();
                            });
    for (const auto& [action, text] : {std::pair(m_take, tr("Snapshot")),
                                       {m_restore, tr("Restore")},
                                       {m_baseline, tr("Baseline")},
                                       {m_overlay, tr("Overlay")},
                                       {m_showTime, tr("Time")}})
        action->setIconText(text);
    m_overlay->setCheckable(true);
    m_showTime->setCheckable(true);
    // Other panels have their own use for these keys.
    m_rename->setShortcutContext(Qt::WidgetShortcut);
    m_remove->setShortcutContext(Qt::WidgetShortcut);
}

void RunsPanel::setUpTable()
{
    auto* sorted = new SortedRuns(m_table);
    sorted->setSourceModel(&m_model);
    sorted->setSortRole(RunsModel::SortRole);
    sorted->setSortCaseSensitivity(Qt::CaseInsensitive);
    m_table->setModel(sorted);
    m_table->setItemDelegate(new RunsDelegate(m_table));
    m_table->setObjectName("runs");
    m_table->setAccessibleName(tr("Runs and snapshots"));
    m_table->setProperty("flat", true);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->addActions({m_restore, m_rename, m_remove, m_baseline, m_overlay, m_leaderboard, m_minutes});
    QHeaderView& header = *m_table->header();
    header.setStretchLastSection(false);
    header.setSectionResizeMode(QHeaderView::ResizeToContents);

    header.setSortIndicatorClearable(true);
    header.setSortIndicator(-1, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);
    header.setSortIndicatorShown(false);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            m_chosenKey = index.data(RunsModel::KeyRole).toString();
        showChosen();
    });
    connect(&m_standings, &Standings::reshaped, this, [this] {
        m_table->header()->setSectionResizeMode(RunsModel::Name, QHeaderView::Interactive);
        m_table->setColumnWidth(RunsModel::Name, 9 * fontMetrics().height());

        choose(chosen() != nullptr ? m_chosenKey : Contender::currentKey);
    });
}

void RunsPanel::fillMenu(QMenu& menu)
{
    menu.addAction(m_take);
    menu.addActions(m_table->actions());
    menu.addAction(m_showTime);
}

QObjectList RunsPanel::soundParts() const
{
    return {m_overlay};
}

bool RunsPanel::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        m_standings.setActive(event->type() == QEvent::Show);
    if (event->type() == QEvent::Hide || event->type() == QEvent::PaletteChange)
        showChosen();
    return QWidget::event(event);
}

void RunsPanel::choose(const QString& key)
{
    const QAbstractItemModel& model = *m_table->model();
    m_table->setCurrentIndex(model.match(model.index(0, 0), RunsModel::KeyRole, key, 1, Qt::MatchExactly).value(0));
}

void RunsPanel::showChosen()
{
    using Kind = Contender::Kind;
    const Document& document = m_context.document;
    // Nothing is done to a line that cannot be seen.
    const Standings::Entry* entry = isVisible() ? chosen() : nullptr;
    const bool isSnapshot = entry != nullptr && entry->contender.kind == Kind::Snapshot;
    const bool isKept = entry != nullptr && entry->contender.kind != Kind::Current;
    const bool works = entry != nullptr && entry->contender.variant;
    m_take->setEnabled(!document.workspace()->runs(document.view().set).empty());
    for (QAction* action : {m_restore, m_rename, m_remove})
        action->setEnabled(isSnapshot);
    m_leaderboard->setEnabled(isKept);
    m_minutes->setEnabled(isKept);
    m_baseline->setEnabled(works && entry != m_standings.baseline());
    // From a line that cannot be overlaid, the action turns off any other's overlay.
    const bool isOverlaid = m_standings.find(document.view().overlay) != nullptr;
    m_overlay->setEnabled((works && isKept) || isOverlaid);
    m_overlay->setChecked(works && isKept ? document.view().overlay == m_chosenKey : isOverlaid);
    if (!isVisible())
        return;

    const bool showsTime = m_showTime->isChecked();
    // Beside the plot of time, the columns that it needs come into view.
    for (int column = 0; column < m_model.columnCount(); ++column) {
        const bool givesWay = showsTime && (column == RunsModel::Change || column == RunsModel::WonAndLost);
        m_table->setColumnHidden(column, givesWay || !m_model.isUseful(column));
    }
    m_remark->setText(remark());
    m_remark->setVisible(!showsTime && !m_remark->text().isEmpty());
    m_rate->setVisible(showsTime);
    m_chart->setChart(showsTime ? tradeOffChart(m_standings, document.work().runs,
                                                m_rate->isByLeaderboard() || m_standings.metrics().empty())
                                : wonAndLostChart(m_standings, entry, document));
}

QString RunsPanel::remark() const
{
    const Standings::Entry* entry = chosen();
    if (entry == nullptr)
        return tr("There are no scores. Drop a table of scores on the window.");
    const std::optional<Variant>& variant = entry->contender.variant;
    if (!variant)
        return tr("The run that this snapshot was on is not in this set.");
    if (entry->standing && !entry->standing->problem.isEmpty())
        return inWindowTerms(entry->standing->problem);
    if (m_standings.metrics().empty())
        return m_context.results.labelled() != nullptr
                   ? tr("The target set has no labels. The tuning set has the metrics.")
                   : tr("Metrics and differences need labels.");
    if (variant->recipe != variant->recipe.raw())
        return tr("Not held out: a recipe that was tuned on these rows gains less on new ones.");
    return m_context.document.work().runs.snapshots.isEmpty() ? tr("Take a snapshot to keep a recipe for comparing.")
                                                              : QString();
}

void RunsPanel::takeSnapshot()
{
    Document& document = m_context.document;
    Work work = document.work();
    const QString key = work.runs
                            .add(tr("Snapshot %1").arg(work.runs.snapshots.size() + 1), work.recipe,
                                 snapshotRunName(*document.workspace(), document.view().run))
                            .key();
    document.edit(tr("Take a Snapshot"), work);
    PanelTabs::bringUp(this);
    choose(key);
    edit(RunsModel::Name);
}

void RunsPanel::restore()
{
    Document& document = m_context.document;
    const std::optional<Variant> variant = chosen()->contender.variant;
    Work work = document.work();
    work.recipe = work.runs.find(m_chosenKey)->recipe;
    document.edit(tr("Restore %1").arg(menuText(chosen()->contender.name)), work);
    if (variant && document.workspace()->runs(variant->set).size() > 1)
        document.setView(&View::run, variant->run);
}

void RunsPanel::remove()
{
    Document& document = m_context.document;
    const QString key = m_chosenKey;
    Work work = document.work();
    work.runs.remove(key);
    document.edit(tr("Delete Snapshot"), work);
    // The next snapshot may get the same key.
    for (QString View::* role : {&View::baseline, &View::overlay}) {
        if (document.view().*role == key)
            document.setView(role, QString());
    }
}

void RunsPanel::edit(RunsModel::Column column)
{
    const QModelIndex index = m_table->currentIndex().siblingAtColumn(column);
    m_table->setFocus();
    m_table->scrollTo(index);
    if (index.flags().testFlag(Qt::ItemIsEditable) && !m_table->isPersistentEditorOpen(index))
        m_table->edit(index);
}

void RunsPanel::pick(int tag, const QString& description)
{
    if (m_showTime->isChecked()) {
        choose(m_standings.entries()[tag].contender.key);
        return;
    }
    if (!m_context.document.workspace()->task().isSound())
        return;
    m_tour.visit(description, [workspace = m_context.document.workspace(), after = *chosen()->contender.variant,
                               before = *m_standings.baseline()->contender.variant,
                               className = chosen()->standing->comparison->classes[tag].name](const Task& task) {
        return Examples{after.set, className,
                        mostChangedPlaces(before.analyse(*workspace, task).table(),
                                          after.analyse(*workspace, task).table(), className, rankedExampleCount)};
    });
}

} // namespace calltune

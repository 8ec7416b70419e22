#include "app/gui/rows/rows_panel.h"

#include "widgets/common/controls.h"
#include "widgets/rows/row_card_view.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

namespace calltune {

RowsPanel::RowsPanel(Context& context, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_search(searchField(tr("Search rows"), tr("Lists the rows with this text in any column (Ctrl+Shift+F)"))),
      m_count(plainLabel({}, true)),
      m_showAll(makeAction(this, "showAllRows", tr("Show All Rows"),
                           tr("Lists every row again, after a click on a chart"), tr("Ctrl+Backspace"),
                           [this] { showAll(); })),
      m_showAllButton(actionButton(m_showAll)),
      m_list(new QTableView),
      m_card(new RowCardView),
      m_job(context, [this](LatestJob& job) { start(job); })
{
    m_search->setObjectName("searchRows");
    m_count->setWordWrap(false);
    m_list->setObjectName("rows");
    m_list->setAccessibleName(tr("Rows, the worst first"));
    m_list->setProperty("flat", true);
    m_list->setModel(&m_model);
    m_list->setShowGrid(false);
    m_list->setWordWrap(false);
    m_list->setTabKeyNavigation(false);
    m_list->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    m_list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->verticalHeader()->hide();
    // Devanagari and Tamil reach further above and below the line than Latin does.
    m_list->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 7 / 4);
    m_list->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_list->horizontalHeader()->setHighlightSections(false);
    m_list->horizontalHeader()->setStretchLastSection(true);
    m_list->horizontalHeader()->setResizeContentsPrecision(60);
    setFocusProxy(m_list);

    auto* left = new QWidget;
    auto* top = new QHBoxLayout;
    top->addWidget(m_search, 1);
    top->addWidget(m_showAllButton);
    top->addWidget(m_count);
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 4, 0);
    column->addLayout(top);
    column->addWidget(m_list);
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(m_card);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({5600, 4400});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 6);
    layout->addWidget(splitter);
    setAutoFillBackground(true);

    connect(m_search, &QLineEdit::textChanged, &m_job, &SceneJob::request);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (!m_isFilling && row.isValid())
            m_chosenId = m_model.listing()->scene.idOf(m_model.listing()->rows[row.row()]);
        showCard();
    });
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        m_search->clear();
        showListing({});
        showAll();
    });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.set != m_context.document.view().set)
            showAll();
    });
    showAll();
}

void RowsPanel::fillMenu(QMenu& menu)
{
    const auto step = [this](int rows) { m_list->selectRow(std::max(0, m_list->currentIndex().row() + rows)); };
    menu.addAction(makeAction(this, "nextRow", tr("Next Row"), tr("Shows the next row of the list"), tr("Ctrl+Down"),
                              [step] { step(1); }));
    menu.addAction(makeAction(this, "previousRow", tr("Previous Row"), tr("Shows the row before"), tr("Ctrl+Up"),
                              [step] { step(-1); }));
    menu.addAction(makeAction(this, "findRow", tr("Search Rows"), tr("Goes to the search above the rows"),
                              tr("Ctrl+Shift+F"), [this] {
                                  m_search->setFocus();
                                  m_search->selectAll();
                              }));
    menu.addAction(m_showAll);
}

void RowsPanel::showOnly(const QString& title, const std::vector<int>& rows)
{
    m_context.document.setView(&View::set, Set::Tuning);
    m_only = rows;
    m_chosenId.clear();
    m_showAll->setIconText(menuText(fontMetrics().elidedText(title, Qt::ElideRight, m_list->width() / 2)) + "  ×");
    m_showAll->setEnabled(true);
    m_showAllButton->show();
    m_job.request();
}

void RowsPanel::showAll()
{
    m_only.reset();
    m_chosenId.clear();
    m_showAll->setEnabled(false);
    m_showAllButton->hide();
    m_job.request();
}

void RowsPanel::start(LatestJob& job)
{
    std::optional<RowScene> scene = sceneOf(m_context, m_context.results.viewed());
    if (!scene) {
        showListing({});
        return;
    }
    job.start([scene = std::move(*scene), &metric = m_context.results.metric(), text = m_search->text().trimmed(),
               only = m_only](const Task& task) { return listRows(scene, metric, text, only, task); },
              [this](RowListing listing) { showListing(std::move(listing)); });
}

void RowsPanel::showListing(std::optional<RowListing> listing)
{
    const QScopedValueRollback filling(m_isFilling, true);
    const bool isNew =
        m_model.rowCount() == 0 || !listing || listing->scene.table().rows != m_model.listing()->scene.table().rows;
    m_model.setListing(std::move(listing));
    const std::optional<RowListing>& shown = m_model.listing();
    m_count->setText(!shown
                         ? QString()
                         : counted(m_model.rowCount(), "row") + (shown->metric != nullptr ? tr(", worst first") : ""));
    if (shown && isNew)
        fitColumns();
    if (m_model.rowCount() > 0) {
        const auto chosen = std::ranges::find(shown->rows, shown->scene.table().rows->indexOf(m_chosenId));
        // A list that jumped after the chosen row at each step of a drag could not be read.
        m_list->setAutoScroll(chosen == shown->rows.end());
        m_list->selectRow(chosen == shown->rows.end() ? 0 : int(chosen - shown->rows.begin()));
        m_list->setAutoScroll(true);
    }
    showCard();
}

void RowsPanel::fitColumns()
{
    const int widest = 24 * fontMetrics().horizontalAdvance('0');
    for (const int column : {RowListModel::Figure, RowListModel::True})
        m_list->setColumnHidden(column, m_model.listing()->metric == nullptr);
    m_list->resizeColumnsToContents();
    for (int column = 0; column < m_model.columnCount(); ++column)
        m_list->setColumnWidth(column, std::min(m_list->columnWidth(column) + 8, widest));
}

void RowsPanel::showCard()
{
    const int position = m_list->currentIndex().row();
    if (position < 0 || position >= m_model.rowCount()) {
        const bool hasRuns = !m_context.document.workspace()->runs(m_context.document.view().set).empty();
        m_card->setCard(hasRuns ? QString() : tr("Drop predictions on the window."), {});
        return;
    }
    const RowScene& scene = m_model.listing()->scene;
    const int row = m_model.listing()->rows[position];
    m_card->setCard(scene.idOf(row), scene.workspace->task().rows->card(scene, row));
}

} // namespace calltune

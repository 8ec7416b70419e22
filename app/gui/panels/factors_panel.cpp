#include "app/gui/panels/factors_panel.h"

#include "app/gui/fitting/fit_bar.h"
#include "widgets/common/controls.h"
#include "widgets/factors/factor_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace calltune {

FactorsPanel::FactorsPanel(Context& context, FitActions& fitting, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_curves(context),
      m_model(context, m_curves),
      m_tiles(new MetricTiles),
      m_feed(context, *m_tiles),
      m_view(new FactorView),
      m_filter(
          searchField(tr("Filter species"), tr("Shows the species with this text in any of their names (Ctrl+F)"))),
      m_note(plainLabel({}, true)),
      m_resetAll(makeAction(this, "resetAll", tr("Reset All Factors"), tr("Sets every factor that is not locked to 1"),
                            tr("Ctrl+Shift+Del"), [this] { reset(m_context.document.recipe().factors().keys()); })),
      m_metricButton(
          menuButton(makeMetricMenu(), tr("Metric"), tr("The metric that the curves show and that fits go by"))),
      m_rawButton(new QToolButton)
{
    m_resetAll->setIconText(tr("Reset"));
    m_rawButton->setText(tr("Hold: raw"));
    describe(m_rawButton, tr("Compare with raw"), tr("Shows the raw scores while it, or the R key, is held down"));
    connect(m_rawButton, &QToolButton::pressed, this, [this] { m_context.results.setComparing(true); });
    connect(m_rawButton, &QToolButton::released, this, [this] { m_context.results.setComparing(false); });
    connect(m_filter, &QLineEdit::textChanged, &m_model, &FactorModel::setFilter);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        m_view->setFocus();
        m_view->setCurrentIndex(m_model.index(0, 0));
    });
    qApp->installEventFilter(this);

    auto* search = new QHBoxLayout;
    search->addWidget(m_filter);
    search->addWidget(m_metricButton);
    search->addWidget(
        menuButton(makeOrderMenu(), tr("Sort"), tr("Sorts the species. They hold still until sorted again.")));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 4);
    layout->setSpacing(6);
    layout->addWidget(m_tiles);
    layout->addWidget(new FitBar(context, fitting, {actionButton(m_resetAll), m_rawButton}));
    layout->addLayout(search);
    layout->addWidget(m_note);
    layout->addWidget(m_view, 1);

    connectView();
    fitting.fitter().setSelection([this] { return selectedClasses(); });
    connect(&context.results, &Results::rebuilt, this, &FactorsPanel::showState);
    connect(&context.results, &Results::comparingChanged, this,
            [this] { m_rawButton->setDown(m_context.results.isComparing()); });
    showState();
}

void FactorsPanel::connectView()
{
    Document& document = m_context.document;
    m_view->setModel(&m_model);
    connect(m_view, &FactorView::factorAdjusted, this, [&](const QModelIndex& row, double factor) {
        if (m_context.results.isComparing())
            return;
        const QString className = m_model.classAt(row);
        Work work = document.work();
        work.recipe.setFactor(className, factor);
        document.adjust(tr("Move %1").arg(menuText(document.displayName(className))), work);
    });
    connect(m_view, &FactorView::adjustingFinished, &document, &Document::finishAdjusting);
    connect(m_view, &FactorView::resetRequested, this, [this](const QModelIndexList& rows) { reset(classesAt(rows)); });
    connect(m_view, &FactorView::lockToggled, this, [&](const QModelIndexList& rows) {
        const QStringList names = classesAt(rows);
        document.toggleLocked({names.begin(), names.end()});
    });
    connect(m_view, &FactorView::pinToggled, this,
            [&](const QModelIndexList& rows) { document.togglePinned(classesAt(rows)); });
    connect(m_view, &FactorView::visibleRowsChanged, this,
            [this] { m_curves.setWanted(classesAt(m_view->visibleRows())); });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [&](const QModelIndex& row) {
        if (row.isValid())
            document.setView(&View::species, m_model.classAt(row));
    });
    connect(&m_model, &FactorModel::modelReset, this, &FactorsPanel::showChosenSpecies);
    connect(&document, &Document::viewChanged, this, [&](const View& before) {
        if (before.species != document.view().species)
            showChosenSpecies();
    });
}

QMenu* FactorsPanel::makeMetricMenu()
{
    auto* menu = new QMenu(tr("&Metric"), this);
    fillOnOpening(menu, [this, menu] {
        for (const Metric* metric : allMetrics()) {
            QAction* choice = addChoice(menu, metric->title, metric == &m_context.results.metric(),
                                        [this, metric] { m_context.document.setView(&View::metric, metric->name); });
            choice->setToolTip(metric->description);
            choice->setEnabled(m_context.results.labelled() != nullptr);
        }
    });
    return menu;
}

QMenu* FactorsPanel::makeOrderMenu()
{
    auto* menu = new QMenu(tr("&Sort Species"), this);
    fillOnOpening(menu, [this, menu] {
        using enum FactorModel::Order;
        for (const auto& [order, title] : {std::pair(Labelled, tr("Most common first")),
                                           {Name, tr("By name")},
                                           {Factor, tr("Largest change first")},
                                           {Predicted, tr("Most predicted first")},
                                           {Gap, tr("Furthest from its prevalence first")},
                                           {Table, tr("As in the table")}})
            addChoice(menu, title, order == m_model.order(), [this, order = order] { m_model.setOrder(order); });
        menu->addSeparator();
        const bool asThresholds = m_context.document.view().asThresholds;
        addChoice(menu, tr("Show factors"), !asThresholds,
                  [this] { m_context.document.setView(&View::asThresholds, false); });
        addChoice(menu, tr("Show raw-score thresholds"), asThresholds,
                  [this] { m_context.document.setView(&View::asThresholds, true); });
    });
    return menu;
}

void FactorsPanel::fillMenu(QMenu& menu)
{
    Document& document = m_context.document;
    menu.addMenu(m_metricButton->menu());
    menu.addMenu(makeOrderMenu());
    menu.addAction(makeAction(this, "findSpecies", tr("&Find Species"), tr("Goes to the filter above the sliders"),
                              QKeySequence::Find, [this] {
                                  m_filter->setFocus();
                                  m_filter->selectAll();
                              }));
    menu.addAction(makeAction(this, "toggleThresholds", tr("Switch Factors and &Thresholds"),
                              tr("Reads the sliders as factors, or as thresholds on the raw score"), tr("Ctrl+T"),
                              [&] { document.setView(&View::asThresholds, !document.view().asThresholds); }));
    menu.addAction(makeAction(this, "compareWithRaw", tr("&Compare with Raw\tHold R"),
                              tr("Shows the raw scores until it is chosen again"), {},
                              [this] { m_context.results.setComparing(!m_context.results.isComparing()); }));
    menu.addSeparator();
    menu.addActions(m_view->rowActions());
    menu.addAction(m_resetAll);
}

QStringList FactorsPanel::classesAt(const QModelIndexList& rows) const
{
    QStringList names;
    for (const QModelIndex& row : rows)
        names << m_model.classAt(row);
    return names;
}

QStringList FactorsPanel::selectedClasses() const
{
    return classesAt(m_view->selectionModel()->selectedRows());
}

void FactorsPanel::reset(const QStringList& classNames)
{
    Recipe recipe = m_context.document.recipe();
    QJsonObject factors = recipe.factors();
    for (const QString& name : classNames) {
        if (!m_context.document.work().locked.contains(name))
            factors.remove(name);
    }
    recipe.setFactors(factors);
    recipe.fromVerdicts = recipe.fromVerdicts && !factors.isEmpty();
    m_context.document.editRecipe(tr("Reset"), recipe);
}

void FactorsPanel::showState()
{
    const SetResults* set = m_context.results.viewed();
    const SetResults* labelled = m_context.results.labelled();
    m_metricButton->setVisible(labelled != nullptr);
    setMenuButtonText(m_metricButton, m_context.results.metric().title);
    m_resetAll->setEnabled(set != nullptr);
    m_rawButton->setEnabled(set != nullptr);

    QStringList notes;
    if (m_context.document.workspace()->runs(m_context.document.view().set).empty())
        notes << tr("Drop a table of scores on the window to get a slider for each species.");
    else if (set != nullptr && labelled == nullptr)
        notes << tr("Drop labels on the window to get metrics, response curves and Auto-tune.");
    if (const ScoreTable* input = set != nullptr ? &set->raw.analysis.pipeline().input() : nullptr;
        input != nullptr && input->sparse)
        notes << tr("The list's floor is %1. No factor brings back what lies under it.")
                     .arg(shortNumber(Calibration(input->scale).probability(input->floor)));
    if (labelled != nullptr && labelled->raw.analysis.truth().isPartial())
        notes << tr("The labels are partial, and say nothing of what is common. A factor that wins on them can lose on "
                    "new recordings.");
    m_note->setText(notes.join('\n'));
    m_note->setVisible(!notes.isEmpty());
}

void FactorsPanel::showChosenSpecies()
{
    if (const QModelIndex row = m_model.indexOf(m_context.document.view().species);
        row.isValid() && row.row() != m_view->currentIndex().row())
        m_view->setCurrentIndex(row);
}

bool FactorsPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::WindowDeactivate && watched == window())
        m_context.results.setComparing(false);
    if ((event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) || !watched->isWidgetType())
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const auto* widget = static_cast<QWidget*>(watched);
    const bool isPress = event->type() == QEvent::KeyPress;
    const bool isTyping =
        widget->inherits("QLineEdit") || widget->inherits("QAbstractSpinBox") || widget->inherits("QMenu");
    if (key->key() != Qt::Key_R || (isPress && (key->modifiers() != Qt::NoModifier || isTyping ||
                                                (widget->window() != window() && !window()->isAncestorOf(widget)))))
        return false;
    if (!key->isAutoRepeat())
        m_context.results.setComparing(isPress);
    return isPress;
}

} // namespace calltune

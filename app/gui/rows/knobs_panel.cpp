#include "app/gui/rows/knobs_panel.h"

#include "app/gui/fitting/fit_actions.h"
#include "widgets/common/controls.h"
#include "widgets/factors/factor_view.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace calltune {

KnobsPanel::KnobsPanel(Context& context, FitActions& fitting, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_model(context),
      m_tiles(new MetricTiles),
      m_feed(context, *m_tiles),
      m_view(new FactorView),
      m_filter(searchField(tr("Filter settings"), tr("Shows the sliders with this text in their names (Ctrl+F)"))),
      m_note(plainLabel({}, true)),
      m_resetAll(makeAction(this, "resetKnobs", tr("Reset All Settings"),
                            tr("Sets back every slider that is not locked"), tr("Ctrl+Shift+Del"),
                            [this] { m_model.reset(); }))
{
    m_tiles->setObjectName("rowTiles");
    m_resetAll->setIconText(tr("Reset"));
    auto* raw = new QToolButton;
    raw->setText(tr("Hold: raw"));
    describe(raw, tr("Compare with raw"), tr("Shows the raw predictions while it, or the R key, is held down"));
    connect(raw, &QToolButton::pressed, this, [this] { m_context.results.setComparing(true); });
    connect(raw, &QToolButton::released, this, [this] { m_context.results.setComparing(false); });
    connect(m_filter, &QLineEdit::textChanged, &m_model, &KnobModel::setFilter);

    auto* buttons = new QHBoxLayout;
    for (QToolButton* button : {actionButton(fitting.actionOf(*fitMethods().front()), true),
                                menuButton(makeFitMenu(fitting), tr("Fit"),
                                           tr("Fits one setting, and keeps it only if it gains on held-out rows")),
                                actionButton(m_resetAll), raw}) {
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 4);
    layout->setSpacing(6);
    layout->addWidget(m_tiles);
    layout->addLayout(buttons);
    layout->addWidget(m_filter);
    layout->addWidget(m_note);
    layout->addWidget(m_view, 1);

    connectView();
    connect(&context.results, &Results::rebuilt, this, &KnobsPanel::showState);
    showState();
}

QMenu* KnobsPanel::makeFitMenu(FitActions& fitting)
{
    auto* menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    fillOnOpening(menu, [this, menu, &fitting] {
        const Workspace& workspace = *m_context.document.workspace();
        for (const FitMethod* method : std::span(workspace.task().fits).subspan(1))
            menu->addAction(fitting.actionOf(*method));
        menu->addSeparator();
        if (const std::vector<Run>& runs = workspace.runs(Set::Tuning);
            runs.size() > 1 && runs.front().table.classCount() > 1) {
            const bool isOn = fitting.fitter().options().byClass;
            addChoice(menu, tr("Blend weights for each %1").arg(workspace.task().column), isOn,
                      [&fitting, isOn] { fitting.fitter().setOption(&FitOptions::byClass, !isOn); })
                ->actionGroup()
                ->setExclusive(false);
        }
        menu->addAction(fitting.dialogAction());
    });
    return menu;
}

void KnobsPanel::connectView()
{
    Document& document = m_context.document;
    m_view->setObjectName("knobs");
    m_view->setAccessibleName(tr("Settings of the recipe"));
    m_view->setModel(&m_model);
    delete m_view->findChild<QAction*>("pinLane");
    for (QAction* action : m_view->rowActions()) {
        action->setText(action->text().replace("Factor", "Setting"));
        action->setToolTip({});
    }
    connect(m_view, &FactorView::factorAdjusted, this, [this](const QModelIndex& row, double factor) {
        m_model.adjust(row, factor, QApplication::mouseButtons() == Qt::NoButton);
    });
    connect(m_view, &FactorView::adjustingFinished, &document, &Document::finishAdjusting);
    connect(m_view, &FactorView::resetRequested, this, [this](const QModelIndexList& rows) { m_model.reset(rows); });
    connect(m_view, &FactorView::lockToggled, this, [&](const QModelIndexList& rows) {
        QSet<QString> chosen;
        for (const QModelIndex& row : rows) {
            if (m_model.knobAt(row).isLockable)
                chosen << m_model.knobAt(row).className;
        }
        document.toggleLocked(chosen);
    });
    connect(
        m_view, &FactorView::visibleRowsChanged, this, [this] { m_model.setVisibleRows(m_view->visibleRows()); },
        Qt::QueuedConnection);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [&](const QModelIndex& row) {
        if (row.isValid())
            document.setView(&View::species, m_model.knobAt(row).className);
    });
}

void KnobsPanel::fillMenu(QMenu& menu)
{
    menu.addAction(makeAction(this, "findKnob", tr("&Find Setting"), tr("Goes to the filter above the sliders"),
                              QKeySequence::Find, [this] {
                                  m_filter->setFocus();
                                  m_filter->selectAll();
                              }));
    menu.addActions(m_view->rowActions());
    menu.addAction(m_resetAll);
}

void KnobsPanel::showState()
{
    const bool isUnlabelled = m_context.results.viewed() != nullptr && m_context.results.labelled() == nullptr;
    m_note->setText(tr("Drop the truth on the window to get metrics, response curves and Auto-tune."));
    m_note->setVisible(isUnlabelled);
}

} // namespace calltune

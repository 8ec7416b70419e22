#include "widgets/common/panel_tabs.h"

#include "widgets/common/controls.h"

#include <QAction>
#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QTabBar>

namespace calltune {

namespace {

/// Takes the width that the tabs leave, and never theirs.
class TabCorner : public QStackedWidget
{
public:
    explicit TabCorner(const QTabWidget& tabs) : m_tabs(tabs) {}

    QSize sizeHint() const override
    {
        return {std::max(0, m_tabs.width() - m_tabs.tabBar()->sizeHint().width()), minimumSizeHint().height()};
    }
    QSize minimumSizeHint() const override { return {0, QStackedWidget::minimumSizeHint().height()}; }

private:
    const QTabWidget& m_tabs;
};

} // namespace

PanelTabs::PanelTabs(QWidget* parent) : QTabWidget(parent), m_tools(new TabCorner(*this))
{
    tabBar()->setAccessibleName(tr("Panels below the timeline"));
    m_tools->setObjectName("tabTools");
    setCornerWidget(m_tools);
    connect(this, &QTabWidget::currentChanged, m_tools, &QStackedWidget::setCurrentIndex);
}

void PanelTabs::addPanel(QWidget* panel, const QString& title, const QString& tip, QWidget* tools)
{
    m_tools->addWidget(tools != nullptr ? tools : new QWidget);
    const int index = addTab(panel, title);
    m_showActions << makeAction(this, qPrintable("show" + title), tr("%1 Tab").arg(title), tip,
                                tr("Ctrl+%1").arg(index + 1), [panel] { bringUp(panel); });
    setTabToolTip(index, m_showActions.back()->toolTip());
}

void PanelTabs::addTwin(QWidget* first, QWidget* panel, const QString& tip, QWidget* tools)
{
    const int place = indexOf(first);
    const QAction& other = *m_showActions[place];
    QAction* action = makeAction(this, qPrintable(other.objectName() + "Twin"), other.text(), tip, other.shortcut(),
                                 [panel] { bringUp(panel); });
    m_tools->insertWidget(place + 1, tools);
    m_showActions.insert(place + 1, action);
    setTabToolTip(insertTab(place + 1, panel, tabText(place)), action->toolTip());
}

void PanelTabs::setCurrentTitle(const QString& title)
{
    for (int index = 0; index < count(); ++index) {
        if (isTabVisible(index) && tabText(index) == title)
            setCurrentIndex(index);
    }
}

void PanelTabs::setPanelShown(QWidget* panel, bool shown)
{
    QAction* action = m_showActions[indexOf(panel)];
    if (shown == action->isVisible())
        return;
    setTabVisible(indexOf(panel), shown);
    action->setVisible(shown);
    action->setEnabled(shown);
    action->setShortcut(std::exchange(m_hiddenKeys[action], action->shortcut()));
}

void PanelTabs::bringUp(QWidget* panel)
{
    for (QWidget* holder = panel; holder != nullptr; holder = holder->parentWidget()) {
        if (auto* tabs = qobject_cast<PanelTabs*>(holder))
            tabs->setCurrentWidget(panel);
        if (auto* dock = qobject_cast<QDockWidget*>(holder)) {
            dock->show();
            dock->raise();
        }
    }
    if (panel->focusProxy() != nullptr)
        panel->setFocus();
}

void PanelTabs::makeRoom(QWidget* panel, int height)
{
    for (QWidget* holder = panel; holder != nullptr; holder = holder->parentWidget()) {
        auto* dock = qobject_cast<QDockWidget*>(holder);
        auto* window = qobject_cast<QMainWindow*>(holder->parentWidget());
        if (dock == nullptr || window == nullptr)
            continue;
        if (const int wanted = std::min(dock->height() + height - panel->height(), window->height() / 2);
            wanted > dock->height())
            window->resizeDocks({dock}, {wanted}, Qt::Vertical);
    }
}

} // namespace calltune

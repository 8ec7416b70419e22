#include "app/gui/window/task_parts.h"

#include "core/recipe/task_type.h"
#include "widgets/common/panel_tabs.h"

#include <QDockWidget>
#include <QMenu>
#include <QStackedWidget>
#include <QToolBar>

namespace calltune {

TaskParts::TaskParts(const Document& document) : m_document(document)
{
    connect(&document, &Document::workspaceChanged, this, &TaskParts::follow);
}

void TaskParts::follow()
{
    const Use use = m_document.workspace()->task().isSound() ? Use::Sound : Use::Rows;
    if (std::exchange(m_use, use) == use)
        return;
    // A copy, since a part that is made now adds others. Hiding comes last, so that a tab can pass to its twin.
    for (const bool shown : {true, false}) {
        for (const auto& [own, show] : QList(m_parts)) {
            if ((own == use) == shown)
                show(shown);
        }
    }
}

void TaskParts::keep(Use use, std::function<void(bool)> show)
{
    if (use != m_use)
        show(false);
    m_parts.emplace_back(use, std::move(show));
}

void TaskParts::add(Use use, const QObjectList& parts)
{
    for (QObject* part : parts)
        addOne(use, part);
}

void TaskParts::addOne(Use use, QObject* part)
{
    auto* widget = qobject_cast<QWidget*>(part);
    if (auto* action = qobject_cast<QAction*>(part)) {
        keep(use, [action = QPointer(action)](bool shown) {
            if (!action)
                return;
            action->setVisible(shown);
        });
        for (QAction* entry : action->menu() != nullptr ? action->menu()->actions() : QList<QAction*>())
            addOne(use, entry);
    } else if (auto* menu = qobject_cast<QMenu*>(part)) {
        addOne(use, menu->menuAction());
    } else if (auto* dock = qobject_cast<QDockWidget*>(part)) {
        addOne(use, dock->toggleViewAction());
        keep(use, [dock, wasOpen = std::make_shared<bool>(true)](bool shown) {
            *wasOpen = shown ? *wasOpen : !dock->isHidden();
            dock->setVisible(shown && *wasOpen);
        });
    } else if (auto* bar = qobject_cast<QToolBar*>(part->parent())) {
        for (QAction* holder : bar->actions()) {
            if (bar->widgetForAction(holder) == widget)
                addOne(use, holder);
        }
    } else if (auto* tabs = qobject_cast<PanelTabs*>(part->parent()->parent())) {
        keep(use, [tabs, widget](bool shown) { tabs->setPanelShown(widget, shown); });
    } else {
        keep(use, [widget](bool shown) { widget->setVisible(shown); });
    }
}

void TaskParts::addEntries(Use use, QMenu& menu, const std::function<void()>& fill)
{
    const qsizetype first = menu.actions().size();
    fill();
    for (QAction* action : menu.actions().mid(first))
        addOne(use, action);
}

QWidget* TaskParts::either(QWidget* forSound, std::function<QWidget*()> makeForRows)
{
    auto* stack = new QStackedWidget;
    stack->addWidget(forSound);
    keep(Use::Rows, [stack, make = std::move(makeForRows)](bool shown) {
        if (shown && stack->count() == 1)
            stack->addWidget(make());
        stack->setCurrentIndex(int(shown));
        stack->setFocusProxy(stack->currentWidget());
    });
    return stack;
}

} // namespace calltune

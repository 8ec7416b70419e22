#include "app/gui/window/window_layout.h"

#include "core/recipe/task_type.h"
#include "widgets/common/panel_tabs.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>

namespace calltune {

WindowLayout::WindowLayout(QMainWindow& window, QMainWindow& workbench, const Document& document)
    : m_window(window), m_workbench(workbench), m_document(document)
{
}

bool WindowLayout::showsAllDocks() const
{
    return !m_document.isEmpty() && m_document.workspace()->task().isSound();
}

void WindowLayout::restore()
{
    m_isRestored = true;
    // On a small screen the frame would push the status bar off its edge.
    if (!m_window.restoreGeometry(QSettings().value("geometry").toByteArray()) &&
        m_window.height() >= m_window.screen()->availableSize().height())
        m_window.setWindowState(Qt::WindowMaximized);
    m_storedDocks = QSettings().value("docks").toByteArray();
}

void WindowLayout::restoreDocks()
{
    if (!showsAllDocks() || m_storedDocks.isEmpty())
        return;
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    m_workbench.restoreState(std::exchange(m_storedDocks, {}));
}

void WindowLayout::store() const
{
    if (!m_isRestored)
        return;
    QSettings().setValue("geometry", m_window.saveGeometry());
    // Docks that were never shown have no sizes worth keeping.
    if (showsAllDocks())
        QSettings().setValue("docks", m_workbench.saveState());
}

void keepTabInView(PanelTabs& tabs, Document& document)
{
    const auto note = [&] { document.setView(&View::tab, tabs.tabText(tabs.currentIndex())); };
    // Later, since a project of another task changes the tabs before its own is looked up.
    QObject::connect(&tabs, &QTabWidget::currentChanged, &tabs, note, Qt::QueuedConnection);
    QObject::connect(&document, &Document::workspaceChanged, &tabs, [&, note] {
        tabs.setCurrentTitle(document.view().tab);
        note();
    });
}

} // namespace calltune

#pragma once

#include "app/gui/document/document.h"

class QMainWindow;

namespace calltune {

class PanelTabs;

/// Carries the size of a window, and the places of its docks, from one run to the next.
class WindowLayout
{
public:
    WindowLayout(QMainWindow& window, QMainWindow& workbench, const Document& document);

    /// Takes the last window's size. Without this, the other two do nothing.
    void restore();
    /// To be called whenever the workbench is shown: hidden docks have too little room for their stored sizes.
    void restoreDocks();
    void store() const;

private:
    bool showsAllDocks() const;

    QMainWindow& m_window;
    QMainWindow& m_workbench;
    const Document& m_document;
    bool m_isRestored = false;
    QByteArray m_storedDocks;
};

/// Keeps the open tab in the document's view, so that a project opens on the tab that it was saved on.
void keepTabInView(PanelTabs& tabs, Document& document);

} // namespace calltune

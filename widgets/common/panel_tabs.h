#pragma once

#include <QTabWidget>

class QStackedWidget;

namespace calltune {

/// Tabs with a key each, whose panels keep their buttons beside the tab bar, where they take no height.
class PanelTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit PanelTabs(QWidget* parent = nullptr);

    /// Takes ownership of both widgets. `tools` shows while the panel does.
    void addPanel(QWidget* panel, const QString& title, const QString& tip, QWidget* tools = nullptr);
    /// Adds a panel beside `first`, with its title and key, once all others are there. The caller shows only one of the
    /// two at a time.
    void addTwin(QWidget* first, QWidget* panel, const QString& tip, QWidget* tools);
    /// A hidden panel has neither tab nor key.
    void setPanelShown(QWidget* panel, bool shown);
    /// Does nothing if no tab that is shown has this title.
    void setCurrentTitle(const QString& title);
    /// One a panel.
    const QList<QAction*>& showActions() const { return m_showActions; }

    /// Brings a panel of any PanelTabs into view, with its dock. One that has a focus proxy gets the keys too.
    static void bringUp(QWidget* panel);
    /// Makes the dock of a shown panel taller, if the panel has less than this height, up to half of the window.
    static void makeRoom(QWidget* panel, int height);

private:
    QStackedWidget* m_tools;
    QList<QAction*> m_showActions;
    QHash<const QAction*, QKeySequence> m_hiddenKeys;
};

} // namespace calltune

#pragma once

#include <QAction>
#include <QCoreApplication>

namespace calltune {

class TimelineState;

/// The commands that move a timeline's view and cursor, as actions for a menu and as plain keys.
class TimelineNavigation
{
    Q_DECLARE_TR_FUNCTIONS(TimelineNavigation)

public:
    /// `owner` gets the actions.
    TimelineNavigation(TimelineState& state, QWidget& owner);

    QList<QAction*> actions() const { return m_actions; }

    /// Returns whether the key means anything.
    bool handleKey(QKeyCombination key);

private:
    QAction* add(const QString& text, const QKeySequence& shortcut, const QList<QKeyCombination>& plainKeys,
                 const std::function<void()>& command);
    void addSeparator();
    void zoom(double factor);
    void zoomToSelection();
    void moveCursor(int steps, bool selecting);

    TimelineState& m_state;
    QWidget& m_owner;
    QList<QAction*> m_actions;
    QHash<int, QAction*> m_actionsByKey;
};

} // namespace calltune

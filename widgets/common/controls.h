#pragma once

#include <QKeySequence>
#include <QString>

#include <functional>

class QAction;
class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;
class QWidget;

namespace calltune {

/// Gives a control its accessible name and its tooltip.
void describe(QWidget* control, const QString& name, const QString& tip);

/// A label that never takes its text for markup, and wraps.
QLabel* plainLabel(const QString& text = {}, bool faint = false);

/// A field that filters a list as one types.
QLineEdit* searchField(const QString& placeholder, const QString& tip);

/// An action whose object name is `name`, with its key in its tooltip.
QAction* makeAction(QObject* owner, const char* name, const QString& text, const QString& tip, const QKeySequence& key,
                    std::function<void()> trigger);

QToolButton* actionButton(QAction* action, bool primary = false);
/// A button that opens a menu. Its text is set by `setMenuButtonText`.
QToolButton* menuButton(QMenu* menu, const QString& name, const QString& tip);
void setMenuButtonText(QToolButton* button, const QString& text);

/// A user's text for a menu or a button, where an ampersand would mark a key.
QString menuText(QString text);

/// Adds a checkable entry, of which one is checked, to a menu that is filled each time it opens.
QAction* addChoice(QMenu* menu, const QString& text, bool chosen, std::function<void()> choose);
/// Has `fill` make the menu's entries anew each time it opens.
void fillOnOpening(QMenu* menu, std::function<void()> fill);

/// Three significant digits, with no exponent from 0.0001 to a million.
QString shortNumber(double value);
/// A metric to three decimals (four when it is small), or a dash.
QString metricText(double value);
/// Likewise, with its sign.
QString changeText(double change);

} // namespace calltune

#pragma once

class QMainWindow;
class QMenu;
class QUndoStack;

// The menu entries that belong to no panel.

namespace calltune {

void addUndoEntries(QMenu& menu, const QUndoStack& stack);
void addHelpEntries(QMenu& menu, QMainWindow& window);

} // namespace calltune

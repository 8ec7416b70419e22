#include "app/gui/window/common_entries.h"

#include "app/gui/dialogs/keys_dialog.h"
#include "widgets/common/controls.h"

#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QUndoStack>

namespace calltune {

void addUndoEntries(QMenu& menu, const QUndoStack& stack)
{
    QAction* undo = stack.createUndoAction(&menu);
    undo->setShortcuts(QKeySequence::Undo);
    QAction* redo = stack.createRedoAction(&menu);
    redo->setShortcuts({QMenu::tr("Ctrl+Shift+Z"), QMenu::tr("Ctrl+Y")});
    menu.addActions({undo, redo});
}

void addHelpEntries(QMenu& menu, QMainWindow& window)
{
    menu.addAction(makeAction(&window, "keys", QMenu::tr("&Keys and Mouse"), QMenu::tr("Lists every key"), Qt::Key_F1,
                              [&window] { (new KeysDialog(*window.menuBar(), &window))->show(); }));
    menu.addAction(QMenu::tr("&About CallTune"), &window, [&window] {
        QMessageBox::about(
            &window, QMenu::tr("About CallTune"),
            QMenu::tr("CallTune %1\nAn explorer for sound-classifier experiments.\n\nFree software under the "
                      "GNU GPL, version 3 or later.")
                .arg(CALLTUNE_VERSION));
    });
}

} // namespace calltune

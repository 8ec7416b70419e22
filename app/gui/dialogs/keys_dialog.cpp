#include "app/gui/dialogs/keys_dialog.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenuBar>
#include <QTreeWidget>

namespace calltune {

KeysDialog::KeysDialog(const QMenuBar& menus, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Keys and Mouse"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* tree = new QTreeWidget;
    tree->setObjectName("keys");
    tree->setAccessibleName(windowTitle());
    tree->setProperty("flat", true);
    tree->setHeaderHidden(true);
    tree->setColumnCount(2);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    const auto addGroup = [tree](const QString& title, const QList<QStringList>& lines) {
        auto* group = new QTreeWidgetItem(tree, {title});
        QFont bold = tree->font();
        bold.setBold(true);
        group->setFont(0, bold);
        for (const QStringList& line : lines)
            new QTreeWidgetItem(group, line);
    };

    addGroup(tr("Sliders"), {{tr("Move"), tr("Drag, or ← →; with Shift in fine steps")},
                             {tr("Compare with raw"), tr("Hold R")},
                             {tr("Pin a lane"), tr("Double-click the name")}});
    addGroup(tr("Timeline"), {{tr("Zoom"), tr("Wheel, or + − 0; Z to the selection")},
                              {tr("Pan"), tr("Drag the lanes, Shift+wheel, or ← → Home End")},
                              {tr("Zoom frequencies"), tr("Ctrl+wheel, or Shift+↑ ↓")},
                              {tr("Pan frequencies"), tr("Ctrl+Shift+wheel, or ↑ ↓")},
                              {tr("Set the cursor"), tr("Click, or Ctrl+← →")},
                              {tr("Select time and band"), tr("Drag on the spectrogram, or Shift+← →; Esc clears")},
                              {tr("Play from here"), tr("Double-click")},
                              {tr("Select a segment"), tr("Click it in the bar under its lane")},
                              {tr("Draw one, or move its edge"), tr("Drag in that bar, with the Segments tab open")},
                              {tr("Scroll the lanes"), tr("Wheel on the names, or PgUp PgDn")}});
    for (const QAction* menu : menus.actions()) {
        QList<QStringList> lines;
        QList<QAction*> actions = menu->menu()->actions();
        for (qsizetype index = 0; index < actions.size(); ++index) {
            const QAction* action = actions[index];
            if (action->menu() != nullptr)
                actions << action->menu()->actions();
            if (!action->shortcut().isEmpty() && action->isVisible())
                lines << QStringList{action->text().remove('&'), action->shortcut().toString(QKeySequence::NativeText)};
        }
        if (menu->isVisible())
            addGroup(menu->iconText(), lines);
    }
    tree->expandAll();
    (new QVBoxLayout(this))->addWidget(tree);
    resize(640, 640);
}

} // namespace calltune

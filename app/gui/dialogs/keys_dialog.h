#pragma once

#include <QDialog>

class QMenuBar;

namespace calltune {

/// One sheet of all keys: those of the menus' actions, and those of the timeline and the sliders. Deletes itself when
/// closed.
class KeysDialog : public QDialog
{
    Q_OBJECT

public:
    KeysDialog(const QMenuBar& menus, QWidget* parent);
};

} // namespace calltune

#pragma once

#include "core/workspace/workspace.h"

#include <QDialog>

namespace calltune {

/// Lets the user say which scored class each unpaired labelled class is, or leave it out. Deletes itself when closed.
class ClassPairingDialog : public QDialog
{
    Q_OBJECT

public:
    ClassPairingDialog(const Workspace& workspace, QWidget* parent);

signals:
    void pairingAccepted(const QMap<QString, QString>& aliases, const QStringList& ignored);
};

} // namespace calltune

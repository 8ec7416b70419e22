#pragma once

#include "core/project/draft.h"

#include <QDialog>

class QTreeWidget;

namespace calltune {

/// Lists the work that crashes have left unsaved, to recover or to discard. Deletes itself when closed.
class RecoveryDialog : public QDialog
{
    Q_OBJECT

public:
    /// `all` must not be empty.
    RecoveryDialog(QList<UnsavedWork> all, QWidget* parent);

    const UnsavedWork& chosen() const;

private:
    void discardChosen();

    QList<UnsavedWork> m_all;
    QTreeWidget* m_list;
};

/// For the user: what it is, and when it was last changed.
QString summaryOfWork(const UnsavedWork& work);
QString timeOfWork(const UnsavedWork& work);

} // namespace calltune

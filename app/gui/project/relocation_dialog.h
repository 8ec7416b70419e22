#pragma once

#include "core/project/relocation.h"

#include <QDialog>

class QLabel;
class QTreeWidget;

namespace calltune {

/// Asks where a project's missing inputs are, and accepts once none is missing. Deletes itself when closed.
class RelocationDialog : public QDialog
{
    Q_OBJECT

public:
    RelocationDialog(Project project, QWidget* parent);

    const Project& project() const { return m_project; }

private:
    QString chosenPath() const;
    void locate();
    void take(Project project);

    Project m_project;
    QLabel* m_heading;
    QTreeWidget* m_list;
};

} // namespace calltune

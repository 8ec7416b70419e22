#pragma once

#include "core/formats/preview.h"

#include <QDialog>

class QComboBox;
class QDialogButtonBox;
class QLabel;

namespace calltune {

struct TaskType;

/// `recognise`, as that task reads the file.
Sheet recogniseFor(const TaskType& task, const QString& path, const Preview& preview, Purpose purpose,
                   const ReadOptions& options);

/// Shows a table's first rows under a choice of role for each column. Deletes itself when closed.
class ColumnDialog : public QDialog
{
    Q_OBJECT

public:
    ColumnDialog(const QString& path, Preview preview, Purpose purpose, ReadOptions options, const TaskType& task,
                 QWidget* parent);

    /// The roles that the user chose, with any chosen before.
    const QMap<QString, Role>& columns() const { return m_options.columns; }

private:
    void choose(int column, Role role);
    void showRoles();

    const TaskType& m_task;
    QString m_path;
    Preview m_preview;
    Purpose m_purpose;
    ReadOptions m_options;
    QList<QComboBox*> m_boxes;
    QLabel* m_status;
    QDialogButtonBox* m_buttons;
};

} // namespace calltune

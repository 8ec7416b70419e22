#pragma once

#include "core/workspace/inputs.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QPushButton;

namespace calltune {

/// What the user may say about one input's tables: columns, scale, times, a matrix's names, and the encoding.
class ReadOptionsForm : public QWidget
{
    Q_OBJECT

public:
    explicit ReadOptionsForm(QWidget* parent = nullptr);

    /// Shows only the options that the task reads.
    void setTask(const TaskType& task);
    void setInput(const Input& input);
    /// Opens the column chooser on the input's first table, unless that is no text or, with `onlyIfNeeded`, has a
    /// known layout.
    void chooseColumns(bool onlyIfNeeded = false);

signals:
    void edited(const calltune::ReadOptions& options);
    void failed(const QString& message);

private:
    QDoubleSpinBox* secondsBox(const char* name, const QString& title, const QString& tip,
                               std::optional<double> ReadOptions::* member);
    QPushButton* fileButton(const QString& title, const QString& tip, QString ReadOptions::* member);

    const TaskType* m_task = &Inputs().taskType();
    Input m_input;
    QPushButton* m_columns;
    QComboBox* m_scale;
    QDoubleSpinBox* m_hop;
    QDoubleSpinBox* m_window;
    QPushButton* m_classes;
    QPushButton* m_rows;
    QComboBox* m_encoding;
};

} // namespace calltune

#pragma once

#include "core/recipe/step.h"

#include <QWidget>

#include <optional>

class QLabel;

namespace calltune {

class FormGrid;

/// A form for any step, made from its type's description of its fields.
class StepEditor : public QWidget
{
    Q_OBJECT

public:
    explicit StepEditor(QWidget* parent = nullptr);

    /// With no step, shows `hint`.
    void setStep(const std::optional<Step>& step, const QString& hint = {});

    /// Whose words the next step is shown in.
    void setTask(const TaskType& task) { m_task = &task; }

signals:
    /// Only with values that the fields allow.
    void edited(const calltune::Step& step);
    /// The user wants to edit a table of numbers by class.
    void tableRequested(const QString& field);

private:
    void rebuild();
    void showValues();
    void commit(const Field& field, const QJsonValue& value);

    const TaskType* m_task = &multiLabelTask;
    std::optional<Step> m_step;
    QLabel* m_description;
    QLabel* m_problem;
    FormGrid* m_form;          ///< The layout of a widget that is made anew for each type of step.
    QList<QWidget*> m_editors; ///< One a field.
};

/// A field's value as a user reads and types it: "0.25 0.5 0.25", "5", "12 species".
QString fieldText(const QJsonValue& value, const TaskType& task);

} // namespace calltune

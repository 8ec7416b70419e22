#include "widgets/recipe/step_editor.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/values.h"
#include "core/recipe/recipe.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/common/form_grid.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QJsonArray>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace calltune {
namespace {

QJsonValue typedNumber(const QString& text)
{
    const std::optional<double> number = parseNumber(text.trimmed().toStdString());
    return number ? QJsonValue(*number) : QJsonValue(text);
}

/// Text that is no number stays text, for `checkField` to name.
QJsonValue typedValue(const Field& field, const QString& text)
{
    if (text.trimmed().isEmpty())
        return field.required ? field.fallback : QJsonValue::Undefined;
    if (field.kind == Field::Kind::Number || field.kind == Field::Kind::Count)
        return typedNumber(text);
    // Between spaces a comma is a decimal mark; with none, it parts the numbers.
    static const QRegularExpression spaced(R"(,?[\s;/]+)");
    QJsonArray numbers;
    for (const QString& part :
         text.trimmed().contains(spaced) ? text.split(spaced, Qt::SkipEmptyParts) : text.split(','))
        numbers << typedNumber(part);
    return numbers;
}

FormGrid* emptyStepForm()
{
    auto* form = new FormGrid(FormGrid::Titles::Beside, new QWidget);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    return form;
}

} // namespace

QString fieldText(const QJsonValue& value, const TaskType& task)
{
    if (value.isObject())
        return counted(value.toObject().size(), task.column, task.columns);
    QStringList parts;
    for (const QJsonValue each : value.toArray())
        parts << fieldText(each, task);
    return value.isDouble() ? QString::number(value.toDouble()) : value.isArray() ? parts.join(' ') : value.toString();
}

StepEditor::StepEditor(QWidget* parent)
    : QWidget(parent), m_description(plainLabel({}, true)), m_problem(plainLabel()), m_form(emptyStepForm())
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_description);
    layout->addWidget(m_form->parentWidget());
    layout->addWidget(m_problem);
    layout->addStretch();
}

void StepEditor::setStep(const std::optional<Step>& step, const QString& hint)
{
    const bool isSameType = step && m_step && step->type == m_step->type;
    m_step = step;
    m_description->setText(step ? m_task->descriptionOf(*step->type) : hint);
    m_problem->hide();
    if (!isSameType)
        rebuild();
    showValues();
}

void StepEditor::rebuild()
{
    for (const QWidget* editor : std::exchange(m_editors, {}))
        editor->disconnect(this);
    QWidget* old = std::exchange(m_form, emptyStepForm())->parentWidget();
    delete layout()->replaceWidget(old, m_form->parentWidget());
    old->hide();
    // Later, since the edit that changed the step may be an editor's own signal.
    old->deleteLater();
    for (const Field& field : m_step ? std::span(m_step->type->fields) : std::span<const Field>()) {
        QWidget* editor = nullptr;
        if (field.kind == Field::Kind::Choice) {
            auto* box = new QComboBox;
            box->addItems(field.choices);
            connect(box, &QComboBox::textActivated, this, [this, &field](const QString& text) { commit(field, text); });
            editor = box;
        } else if (field.kind == Field::Kind::ByClass) {
            auto* button = new QPushButton;
            connect(button, &QPushButton::clicked, this, [this, &field] { emit tableRequested(field.name); });
            editor = button;
        } else {
            auto* line = new QLineEdit;
            line->setPlaceholderText(field.fallback.isUndefined() ? tr("not set") : fieldText(field.fallback, *m_task));
            connect(line, &QLineEdit::editingFinished, this, [this, line, &field] {
                if (line->isModified())
                    commit(field, typedValue(field, line->text()));
            });
            editor = line;
        }
        editor->setObjectName(field.name);
        describe(editor, field.title, field.title);
        m_form->addRow(field.title, editor);
        m_editors << editor;
    }
}

void StepEditor::showValues()
{
    for (qsizetype index = 0; index < m_editors.size(); ++index) {
        const Field& field = m_step->type->fields[index];
        const QString text = fieldText((*m_step)[field.name], *m_task);
        if (auto* box = qobject_cast<QComboBox*>(m_editors[index]))
            box->setCurrentText(text);
        else if (auto* button = qobject_cast<QPushButton*>(m_editors[index]))
            button->setText(text + "…");
        else
            static_cast<QLineEdit*>(m_editors[index])->setText(text);
        m_form->setRowVisible(m_editors[index],
                              field.methods.isEmpty() || field.methods.contains((*m_step)["method"].toString()));
    }
}

void StepEditor::commit(const Field& field, const QJsonValue& value)
{
    try {
        if (!value.isUndefined())
            checkField(field, value);
        Step step = *m_step;
        step.fields.insert(field.name, value);
        m_problem->hide();
        emit edited(step);
    } catch (const Error& error) {
        m_problem->setText(error.message());
        m_problem->show();
    }
}

} // namespace calltune

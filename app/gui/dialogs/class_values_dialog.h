#pragma once

#include "core/fit/class_values.h"

#include <QDialog>

#include <optional>

class QLabel;
class QPlainTextEdit;

namespace calltune {

class Document;

/// Takes a number for each of some species: typed, pasted from a spreadsheet, or loaded. Deletes itself when closed.
class ClassValuesDialog : public QDialog
{
    Q_OBJECT

public:
    ClassValuesDialog(const Document& document, const QString& title, ValueKind kind, const ClassValues& values,
                      QWidget* parent);

    void accept() override;

signals:
    void valuesAccepted(const calltune::ClassValues& values);

private:
    void showValues(const ClassValues& values);
    void load();
    /// Says what came of reading, and returns the values unless it failed.
    std::optional<ClassValues> read(const std::function<ClassValueTable()>& reader);
    ClassValueTable typed() const;

    const Document& m_document;
    ValueKind m_kind;
    QPlainTextEdit* m_text;
    QLabel* m_status;
};

} // namespace calltune

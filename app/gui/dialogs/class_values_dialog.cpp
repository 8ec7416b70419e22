#include "app/gui/dialogs/class_values_dialog.h"

#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/document/document.h"
#include "core/exports/line_writer.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTimer>

namespace calltune {

ClassValuesDialog::ClassValuesDialog(const Document& document, const QString& title, ValueKind kind,
                                     const ClassValues& values, QWidget* parent)
    : QDialog(parent), m_document(document), m_kind(kind), m_text(new QPlainTextEdit), m_status(plainLabel())
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    describe(m_text, title, tr("A species and a number on each line"));
    m_text->setTabStopDistance(28 * fontMetrics().horizontalAdvance('0'));
    showValues(values);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons->addButton(tr("&Load…"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &ClassValuesDialog::load);
    buttons->button(QDialogButtonBox::Ok)->setShortcut(tr("Ctrl+Return"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(300);
    connect(m_text, &QPlainTextEdit::textChanged, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, [this] { read([this] { return typed(); }); });

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(document.workspace()->task().worded(tr(
                                     "Type a number after each name, paste two columns from a spreadsheet, or load a "
                                     "table. Any of a species' names will do.")),
                                 true));
    layout->addWidget(m_text);
    layout->addWidget(m_status);
    layout->addWidget(buttons);
    resize(480, 480);
}

void ClassValuesDialog::showValues(const ClassValues& values)
{
    const std::vector<Run>& runs = m_document.workspace()->runs(m_document.view().set);
    QStringList names = (runs.empty() ? QStringList() : runs.front().table.classes) + values.keys();
    names.removeDuplicates();
    Lines lines('\t');
    for (const QString& name : std::as_const(names))
        lines.text(name).number(values.value(name, std::nan(""))).endLine();
    m_text->setPlainText(toQString(lines.bytes()));
}

ClassValueTable ClassValuesDialog::typed() const
{
    static const QRegularExpression endsInValue(R"([^\t\s][ ]*$)", QRegularExpression::MultilineOption);
    const QString text = m_text->toPlainText();
    return text.contains(endsInValue) ? parseClassValues(text, m_kind, m_document.workspace()->classes)
                                      : ClassValueTable();
}

std::optional<ClassValues> ClassValuesDialog::read(const std::function<ClassValueTable()>& reader)
{
    try {
        const ClassValueTable table = reader();
        const TaskType& task = m_document.workspace()->task();
        m_status->setText(
            tr("Values for %1.").arg(counted(table.values.size(), task.column, task.columns)) +
            (table.unknown.isEmpty()
                 ? QString()
                 : task.worded(tr(" Left out, as the scores have no such species: %1.")).arg(someOf(table.unknown))));
        return table.values;
    } catch (const Error& error) {
        m_status->setText(error.message());
        return {};
    }
}

void ClassValuesDialog::load()
{
    const QString path = chooseFile(this, windowTitle());
    if (const auto values = path.isEmpty() ? std::nullopt : read([&] {
            return readClassValues(path, m_kind, m_document.workspace()->classes);
        })) {
        const QSignalBlocker keepsStatus(m_text);
        showValues(*values);
    }
}

void ClassValuesDialog::accept()
{
    if (const auto values = read([this] { return typed(); })) {
        emit valuesAccepted(*values);
        QDialog::accept();
    }
}

} // namespace calltune

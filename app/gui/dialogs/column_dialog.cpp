#include "app/gui/dialogs/column_dialog.h"

#include "core/formats/recognition.h"
#include "core/tasks/rows/row_task.h"
#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QListView>
#include <QPushButton>
#include <QTableWidget>

namespace calltune {
namespace {

void offerRolesOfRows(QComboBox& box)
{
    const QMap<Role, QString> titles{{Role::Other, ColumnDialog::tr("Something else")},
                                     {Role::Recording, ColumnDialog::tr("Id")},
                                     {Role::Class, ColumnDialog::tr("Name of the true class")},
                                     {Role::ClassScore, ColumnDialog::tr("Prediction")},
                                     {Role::ClassTruth, ColumnDialog::tr("Truth")}};
    for (int role = 0; role < box.count(); ++role) {
        box.setItemText(role, titles.value(Role(role)));
        static_cast<QListView*>(box.view())->setRowHidden(role, !titles.contains(Role(role)));
    }
}

} // namespace

Sheet recogniseFor(const TaskType& task, const QString& path, const Preview& preview, Purpose purpose,
                   const ReadOptions& options)
{
    if (task.isSound())
        return recognise(preview, purpose, options);
    try {
        IdTable table(path, options);
        if (purpose == Purpose::Scores)
            task.rows->markScores(table);
        if (purpose == Purpose::Scores && scoreColumnsOf(table).empty())
            table.sheet.layout = nullptr;
        table.sheet.columns.resize(preview.header.size());
        return table.sheet;
    } catch (const Error&) {
        return {.columns = std::vector<SheetColumn>(preview.header.size())};
    }
}

ColumnDialog::ColumnDialog(const QString& path, Preview preview, Purpose purpose, ReadOptions options,
                           const TaskType& task, QWidget* parent)
    : QDialog(parent),
      m_task(task),
      m_path(path),
      m_preview(std::move(preview)),
      m_purpose(purpose),
      m_options(std::move(options)),
      m_status(plainLabel()),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel))
{
    setWindowTitle(tr("Columns of %1").arg(QFileInfo(path).fileName()));
    setAttribute(Qt::WA_DeleteOnClose);

    // Of a very wide table, the middle can only be classes.
    constexpr int shownAtEitherEnd = 40;
    const auto width = int(m_preview.header.size());
    auto* table = new QTableWidget(int(m_preview.rows.size()) + 1, std::min(width, 2 * shownAtEitherEnd));
    table->setAccessibleName(tr("The first rows"));
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->verticalHeader()->hide();
    table->horizontalHeader()->setDefaultSectionSize(20 * fontMetrics().horizontalAdvance('0'));
    m_boxes.resize(width);
    for (int position = 0; position < table->columnCount(); ++position) {
        const int column = position < shownAtEitherEnd ? position : width - table->columnCount() + position;
        const QString name = toQString(m_preview.header[column]);
        table->setHorizontalHeaderItem(position, new QTableWidgetItem(name));
        auto* box = m_boxes[column] = new QComboBox;
        describe(box, tr("Role of %1").arg(name), tr("What this column holds"));
        box->setMaxVisibleItems(int(roles().size()));
        for (const RoleInfo& info : roles())
            box->addItem(info.title);
        if (!task.isSound())
            offerRolesOfRows(*box);
        connect(box, &QComboBox::activated, this, [this, column](int role) { choose(column, Role(role)); });
        table->setCellWidget(0, position, box);
        for (std::size_t row = 0; row < m_preview.rows.size(); ++row)
            table->setItem(int(row) + 1, position, new QTableWidgetItem(toQString(m_preview.cell(row, column))));
    }

    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(table);
    layout->addWidget(m_status);
    layout->addWidget(m_buttons);
    resize(900, 440);
    showRoles();
}

void ColumnDialog::choose(int column, Role role)
{
    const bool isUnique = role != Role::Other && role != Role::ClassScore && role != Role::ClassTruth;
    m_options.columns.removeIf([&](QMap<QString, Role>::iterator other) { return isUnique && *other == role; });
    m_options.columns.insert(toQString(m_preview.header[column]), role);
    showRoles();
}

void ColumnDialog::showRoles()
{
    const Sheet sheet = recogniseFor(m_task, m_path, m_preview, m_purpose, m_options);
    for (qsizetype column = 0; column < m_boxes.size(); ++column) {
        if (m_boxes[column] != nullptr)
            m_boxes[column]->setCurrentIndex(int(sheet.columns[column].role));
    }
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(sheet.layout != nullptr);
    m_status->setText(
        sheet.layout != nullptr ? tr("Read as: %1.").arg(sheet.layout->title)
        : !m_task.isSound() ? tr("A table needs a column of ids, and one of predictions needs at least one of those.")
        : m_purpose == Purpose::Scores
            ? tr("Scores need a recording or a start, and either a class with a score or a column for each class.")
            : tr("Labels need a recording or a start, and either a class or a column of truth for each class."));
}

} // namespace calltune

#include "app/gui/dialogs/class_pairing_dialog.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace calltune {
namespace {

enum PairingColumn { LabelledColumn, ScoredColumn, IgnoredColumn };

class CompletingDelegate : public QStyledItemDelegate
{
public:
    CompletingDelegate(QStringList names, QObject* parent) : QStyledItemDelegate(parent), m_names(std::move(names)) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override
    {
        auto* editor = new QLineEdit(parent);
        editor->setCompleter(new QCompleter(m_names, editor));
        editor->completer()->setCaseSensitivity(Qt::CaseInsensitive);
        editor->completer()->setFilterMode(Qt::MatchContains);
        return editor;
    }

private:
    QStringList m_names;
};

QStringList scoredNames(const Workspace& workspace)
{
    QStringList names;
    for (const Run& run : workspace.runs(Set::Tuning)) {
        for (const QString& key : run.table.classes) {
            if (!workspace.unpairedClasses.contains(key))
                names << key << workspace.classes.namesOf(key).common << workspace.classes.namesOf(key).scientific;
        }
    }
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

} // namespace

ClassPairingDialog::ClassPairingDialog(const Workspace& workspace, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Pair Species Names"));
    setAttribute(Qt::WA_DeleteOnClose);
    const Inputs& inputs = workspace.inputs;
    QStringList names = workspace.unpairedClasses + inputs.classAliases.keys() + inputs.ignoredClasses;
    names.removeDuplicates();

    auto* table = new QTableWidget(int(names.size()), 3);
    table->setAccessibleName(tr("Labelled species with no scores"));
    table->setHorizontalHeaderLabels({tr("In the labels"), tr("Is this in the scores"), tr("Leave out")});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setSectionResizeMode(IgnoredColumn, QHeaderView::ResizeToContents);
    table->verticalHeader()->hide();
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    table->setItemDelegateForColumn(ScoredColumn, new CompletingDelegate(scoredNames(workspace), table));
    for (int row = 0; row < names.size(); ++row) {
        table->setItem(row, LabelledColumn, new QTableWidgetItem(names[row]));
        table->item(row, LabelledColumn)->setFlags(Qt::ItemIsEnabled);
        table->setItem(row, ScoredColumn, new QTableWidgetItem(inputs.classAliases.value(names[row])));
        table->setItem(row, IgnoredColumn, new QTableWidgetItem);
        table->item(row, IgnoredColumn)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
        table->item(row, IgnoredColumn)
            ->setCheckState(inputs.ignoredClasses.contains(names[row]) ? Qt::Checked : Qt::Unchecked);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this, table, names] {
        table->setCurrentItem(nullptr); // Commits an open editor.
        QMap<QString, QString> aliases;
        QStringList ignored;
        for (int row = 0; row < names.size(); ++row) {
            if (table->item(row, IgnoredColumn)->checkState() == Qt::Checked)
                ignored << names[row];
            else if (const QString scored = table->item(row, ScoredColumn)->text().trimmed(); !scored.isEmpty())
                aliases.insert(names[row], scored);
        }
        emit pairingAccepted(aliases, ignored);
    });

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(tr("These labelled species have no scores under their name. If the model calls one "
                                    "something else, type that. A table of names pairs many at once."),
                                 true));
    layout->addWidget(table);
    layout->addWidget(buttons);
    resize(620, 460);
}

} // namespace calltune

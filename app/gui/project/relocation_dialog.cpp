#include "app/gui/project/relocation_dialog.h"

#include "app/gui/dialogs/file_choosers.h"
#include "core/audio/audio_reader.h"
#include "core/base/text.h"
#include "core/formats/sheet_reader.h"
#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace calltune {

RelocationDialog::RelocationDialog(Project project, QWidget* parent)
    : QDialog(parent), m_heading(plainLabel()), m_list(new QTreeWidget)
{
    setWindowTitle(tr("Missing Inputs"));
    setAttribute(Qt::WA_DeleteOnClose);
    describe(m_list, tr("Missing inputs"), tr("Files and folders that are no longer where the project had them"));
    m_list->setHeaderLabels({tr("Missing"), tr("Taken for"), tr("Was in")});
    m_list->setRootIsDecorated(false);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* locate = buttons->addButton(tr("&Locate…"), QDialogButtonBox::ActionRole);
    QPushButton* leaveOut = buttons->addButton(tr("Leave &Out"), QDialogButtonBox::ActionRole);
    describe(locate, tr("Locate"), tr("Asks where the chosen one is now, and looks for the others near it"));
    describe(leaveOut, tr("Leave out"), tr("Opens the project without the chosen one. Edits and verdicts are kept."));
    describe(buttons->button(QDialogButtonBox::Cancel), tr("Cancel"), tr("Changes nothing"));
    locate->setObjectName("locate");
    leaveOut->setObjectName("leaveOut");
    locate->setDefault(true);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(locate, &QPushButton::clicked, this, &RelocationDialog::locate);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &RelocationDialog::locate, Qt::QueuedConnection);
    connect(leaveOut, &QPushButton::clicked, this, [this] { take(withoutPath(m_project, chosenPath())); });
    // With no input left there would be no project to hold the work.
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this, leaveOut](const QTreeWidgetItem* item) {
        leaveOut->setEnabled(item != nullptr && !withoutPath(m_project, chosenPath()).inputs.usedPaths().isEmpty());
    });

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_heading);
    layout->addWidget(m_list);
    layout->addWidget(buttons);
    resize(720, 300);
    take(std::move(project));
}

QString RelocationDialog::chosenPath() const
{
    return m_list->currentItem()->data(0, Qt::UserRole).toString();
}

void RelocationDialog::locate()
{
    const QString lost = chosenPath();
    const QString title = tr("Where Is %1?").arg(QFileInfo(lost).fileName());
    // A project of version 1 has no fingerprints, and then only the name tells.
    const bool wasFolder =
        m_project.fingerprints.value(lost, {.isFolder = !isTableFileName(lost) && !isAudioFileName(lost)}).isFolder;
    const QString found = wasFolder ? chooseFolder(this, title).value(0) : chooseFile(this, title);
    if (!found.isEmpty())
        take(relocated(m_project, lost, found));
}

void RelocationDialog::take(Project project)
{
    m_project = std::move(project);
    const QList<UsedPath> missing = missingPaths(m_project.inputs);
    if (missing.isEmpty()) {
        QMetaObject::invokeMethod(this, &QDialog::accept, Qt::QueuedConnection);
        return;
    }
    m_heading->setText(missing.size() == 1
                           ? tr("One input is no longer where the project had it.")
                           : tr("%1 are no longer where the project had them. Locate one, and those that moved with "
                                "it are found too.")
                                 .arg(counted(missing.size(), "input")));
    m_list->clear();
    for (const auto& [path, kind] : missing) {
        const QFileInfo file(path);
        auto* item = new QTreeWidgetItem(m_list, {file.fileName(), tr(inputKinds()[int(kind)].title), file.path()});
        item->setData(0, Qt::UserRole, path);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

} // namespace calltune

#include "app/gui/project/recovery_dialog.h"

#include "app/gui/project/demo_folder.h"
#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

namespace calltune {

QString summaryOfWork(const UnsavedWork& work)
{
    return work.summary(isDemo(work.project.inputs) ? RecoveryDialog::tr("Synthetic demo") : QString());
}

QString timeOfWork(const UnsavedWork& work)
{
    return QLocale().toString(work.time, "d MMM, HH:mm");
}

RecoveryDialog::RecoveryDialog(QList<UnsavedWork> all, QWidget* parent)
    : QDialog(parent), m_all(std::move(all)), m_list(new QTreeWidget)
{
    setWindowTitle(tr("Recover Unsaved Work"));
    setAttribute(Qt::WA_DeleteOnClose);
    describe(m_list, tr("Unsaved work"), tr("What was not saved when CallTune ended"));
    m_list->setHeaderLabels({tr("Work"), tr("Last change"), tr("Project file")});
    m_list->setRootIsDecorated(false);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const UnsavedWork& work : std::as_const(m_all))
        new QTreeWidgetItem(m_list, {summaryOfWork(work), timeOfWork(work),
                                     work.file.path().isEmpty() ? tr("Never saved") : work.file.path()});
    m_list->setCurrentItem(m_list->topLevelItem(0));

    auto* buttons = new QDialogButtonBox;
    QPushButton* recover = buttons->addButton(tr("&Recover"), QDialogButtonBox::AcceptRole);
    QPushButton* discard = buttons->addButton(tr("&Discard…"), QDialogButtonBox::ActionRole);
    QPushButton* later = buttons->addButton(tr("&Later"), QDialogButtonBox::RejectRole);
    describe(recover, tr("Recover"), tr("Opens the chosen work as it was"));
    describe(discard, tr("Discard"), tr("Removes the chosen work for good"));
    describe(later, tr("Later"), tr("Keeps it under File ▸ Recover Unsaved Work"));
    discard->setObjectName("discardWork");
    recover->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(discard, &QPushButton::clicked, this, &RecoveryDialog::discardChosen);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &QDialog::accept);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(tr("CallTune ended before this work was saved. It is kept until you recover or "
                                    "discard it."),
                                 true));
    layout->addWidget(m_list);
    layout->addWidget(buttons);
    resize(720, 260);
}

const UnsavedWork& RecoveryDialog::chosen() const
{
    return m_all[m_list->currentIndex().row()];
}

void RecoveryDialog::discardChosen()
{
    if (QMessageBox::warning(this, tr("Discard Work"), tr("Remove this work for good?"),
                             QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Discard)
        return;
    if (Draft draft(chosen().draftPath); draft.claim())
        draft.remove();
    m_all.removeAt(m_list->currentIndex().row());
    delete m_list->currentItem();
    if (m_all.isEmpty())
        reject();
}

} // namespace calltune

#include "app/gui/segments/queue_list.h"

#include "core/segments/span_set.h"
#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QTreeView>

namespace calltune {

QueueList::QueueList(Context& context, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_model(context),
      m_count(plainLabel({}, true)),
      m_list(new QTreeView),
      m_notice(plainLabel({}, true)),
      m_inputs(actionButton(makeAction(this, "queueInputs", tr("Inputs…"),
                                       tr("Opens the summary of the inputs, where this is set"), {},
                                       [this] { emit inputsRequested(); })))
{
    auto* kinds = new QMenu(this);
    fillOnOpening(kinds, [this, kinds] {
        for (const QueueKind& kind : queueKinds())
            addChoice(kinds, kind.title, &kind == &m_model.kind(), [this, &kind] {
                m_model.setKind(kind);
            })->setToolTip(plainToolTip(kind.description));
    });
    m_kind = menuButton(kinds, tr("Queue"), tr("Which kind of likely mistake to list (Q)"));
    m_kind->setObjectName("queueKind");
    m_count->setWordWrap(false);
    m_count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_notice->setAlignment(Qt::AlignCenter);
    m_inputs->defaultAction()->setIconText(tr("Inputs…"));

    m_list->setObjectName("queue");
    describe(m_list, tr("Likely mistakes"), tr("N goes to the next; A accepts, X rejects, M masks, Space plays"));
    m_list->setProperty("flat", true);
    m_list->setModel(&m_model);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QHeaderView& header = *m_list->header();
    const int digit = fontMetrics().horizontalAdvance('0');
    header.setMinimumSectionSize(digit);
    header.resizeSection(QueueModel::Done, 5 * digit / 2);
    header.resizeSection(QueueModel::Score, 5 * digit);
    header.resizeSection(QueueModel::Time, 7 * digit);
    header.resizeSection(QueueModel::Species, 13 * digit);

    auto* top = new QHBoxLayout;
    top->addWidget(m_kind);
    top->addWidget(m_count, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addLayout(top);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_notice, 1);
    layout->addWidget(m_inputs, 0, Qt::AlignHCenter);

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                reveal(selected.indexes().value(0));
                showState();
            });
    connect(m_list, &QTreeView::clicked, this, &QueueList::reveal);
    connect(&m_model, &QueueModel::modelReset, this, [this] {
        showState();
        if (std::exchange(m_stepsWhenReady, false))
            step(1);
    });
    showState();
}

void QueueList::showEvent(QShowEvent*)
{
    m_model.setActive(true);
}

void QueueList::hideEvent(QHideEvent*)
{
    m_model.setActive(false);
}

void QueueList::chooseKind()
{
    m_kind->showMenu();
}

void QueueList::step(int direction)
{
    m_stepsWhenReady = !m_model.isCurrent();
    if (m_stepsWhenReady)
        return;
    int row = m_list->selectionModel()->selectedRows().value(0).row() + direction;
    while (direction > 0 && row < m_model.rowCount() && m_model.isDone(row))
        ++row;
    if (m_model.hasIndex(row, 0))
        m_list->selectionModel()->setCurrentIndex(m_model.index(row, 0),
                                                  QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    else if (direction > 0 && m_model.length() > m_model.rowCount())
        drawMore();
    else
        emit m_context.activity.statusShown(direction > 0 ? tr("This is the end of the queue")
                                                          : tr("This is the start of the queue"));
}

void QueueList::stepPast(Span span)
{
    const int row = m_list->selectionModel()->selectedRows().value(0).row();
    if (row < 0 || !isVisible())
        return;
    const View& view = m_context.document.view();
    if (const QueueItem& item = m_model.item(row);
        item.recording == view.recording && item.className == view.species && spansMeet(item.span, span))
        step(1);
}

void QueueList::drawMore()
{
    m_stepsWhenReady = true;
    m_model.setKind(m_model.kind());
    emit m_context.activity.statusShown(tr("The queue starts again, without what you have dealt with"));
}

void QueueList::reveal(const QModelIndex& index)
{
    if (!index.isValid())
        return;
    const QueueItem item = m_model.item(index.row());
    m_context.document.reveal(m_context.document.view().set, item.recording, item.span, item.className);
    emit m_context.activity.statusShown(
        tr("A accepts · X rejects · M masks · C changes the species · Space plays · N skips"));
}

void QueueList::showState()
{
    const int count = m_model.rowCount();
    const int row = m_list->selectionModel()->selectedRows().value(0).row();
    setMenuButtonText(m_kind, m_model.kind().title);
    m_count->setText(count == 0 ? QString()
                     : row < 0  ? QLocale().toString(m_model.length())
                                : tr("%L1 of %L2").arg(row + 1).arg(m_model.length()));
    m_list->setVisible(count > 0);
    m_notice->setVisible(count == 0);
    m_notice->setText(m_model.problem());
    m_inputs->setVisible(count == 0 && m_model.problem().contains("File ▸ Inputs"));
}

} // namespace calltune

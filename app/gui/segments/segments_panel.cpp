#include "app/gui/segments/segments_panel.h"

#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/segments/queue_list.h"
#include "app/gui/segments/rule_form.h"
#include "app/gui/segments/segment_export_dialog.h"
#include "app/gui/segments/shown_segments.h"
#include "core/base/text.h"
#include "core/project/contenders.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_tabs.h"
#include "widgets/timeline/timeline.h"

#include <QBoxLayout>
#include <QHideEvent>
#include <QMenu>
#include <QToolButton>

namespace calltune {

SegmentsPanel::SegmentsPanel(Context& context, Timeline& timeline, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_timeline(timeline),
      m_editing(new SegmentActions(context, timeline, *this)),
      m_queue(new QueueList(context)),
      m_export(makeAction(this, "exportSegments", tr("E&xport Segments…"),
                          tr("Writes segments, corrected labels, masks, chunks or noise"), tr("Ctrl+Shift+X"),
                          [this] { askToExport(); }))
{
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 4);
    layout->setSpacing(14);
    auto* edits = new QMenu(this);
    edits->setToolTipsVisible(true);
    edits->addActions(m_editing->editActions().sliced(m_editing->stateActions().size()));
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(6);
    for (QAction* action : m_editing->stateActions())
        buttons->addWidget(actionButton(action));
    buttons->addWidget(menuButton(edits, tr("More"), tr("Changes the species, splits, merges, or removes edits")));
    buttons->addStretch();
    auto* left = new QVBoxLayout;
    left->setSpacing(4);
    left->addWidget(new RuleForm(context), 1);
    left->addLayout(buttons);
    layout->addLayout(left, 4);
    layout->addWidget(m_queue, 5);

    m_queueActions = {makeAction(this, "nextInQueue", tr("&Next in Queue"), tr("Goes to the next likely mistake"),
                                 Qt::Key_N, [this] { step(1); }),
                      makeAction(this, "previousInQueue", tr("&Previous in Queue"), tr("Goes back to the one before"),
                                 tr("Shift+N"), [this] { step(-1); }),
                      makeAction(this, "chooseQueue", tr("Choose &Queue…"), tr("Which kind of likely mistake to list"),
                                 Qt::Key_Q, [this] {
                                     PanelTabs::bringUp(this);
                                     m_queue->chooseKind();
                                 })};
    m_queueActions.front()->setIconText(tr("Next"));
    m_export->setIconText(tr("Export…"));

    connect(m_editing, &SegmentActions::judged, m_queue, &QueueList::stepPast);
    connect(m_queue, &QueueList::inputsRequested, this, &SegmentsPanel::inputsRequested);
    context.activity.track(m_job, Activity::Visibility::Cancellable);
    const auto enable = [this] {
        for (QAction* action : m_queueActions + QList{m_export})
            action->setEnabled(m_context.results.viewed() != nullptr);
    };
    connect(&context.results, &Results::rebuilt, this, enable);
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        if (m_context.document.view().showsSegments)
            PanelTabs::bringUp(this);
        m_context.document.setView(&View::showsSegments, m_context.document.view().showsSegments || isVisible());
    });
    enable();
}

QWidget* SegmentsPanel::makeTools()
{
    auto* tools = new QWidget;
    auto* layout = new QHBoxLayout(tools);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->setSpacing(0);
    layout->addStretch();
    for (QAction* action : {m_queueActions.front(), m_export}) {
        QToolButton* button = actionButton(action);
        button->setProperty("inRow", true);
        button->setFocusPolicy(Qt::TabFocus);
        layout->addWidget(button);
    }
    return tools;
}

void SegmentsPanel::fillMenu(QMenu& menu)
{
    for (const QList<QAction*>& group : {m_queueActions, m_editing->editActions(), m_editing->moveActions()}) {
        menu.addActions(group);
        menu.addSeparator();
    }
    menu.addAction(m_export);
}

void SegmentsPanel::showEvent(QShowEvent*)
{
    m_context.document.setView(&View::showsSegments, true);
}

void SegmentsPanel::hideEvent(QHideEvent* event)
{
    // Another tab, and not the window going away.
    if (!event->spontaneous() && window()->isVisible())
        m_context.document.setView(&View::showsSegments, false);
}

void SegmentsPanel::step(int direction)
{
    PanelTabs::bringUp(this);
    m_context.document.setView(&View::heatMap, false);
    m_queue->step(direction);
    m_timeline.setFocus();
}

void SegmentsPanel::askToExport()
{
    const QueueSource source = *viewedQueueSource(m_context);
    if (const QString problem = source.segments.problem(); !problem.isEmpty()) {
        m_context.activity.complain(problem, tr("Inputs…"), [this] { emit inputsRequested(); });
        return;
    }
    const QString set = m_context.document.view().set == Set::Target ? tr("Target set") : tr("Tuning set");
    const auto hasTimes = [&](const QString& recording) {
        const RecordingLabels* known = m_context.document.workspace()->givenLabels.of(recording);
        return known != nullptr && !std::ranges::all_of(known->labels, &Label::isWeak);
    };
    const QString remark =
        std::ranges::any_of(source.segments.table.rows->recordings(), hasTimes)
            ? tr("\nSegments, masks and chunks come from the scores and your edits, not from the times in the labels.")
            : QString();
    auto* dialog = new SegmentExportDialog(
        m_lastRequest,
        tr("%1, as shown: %2").arg(set, counted(source.segments.table.rows->recordingCount(), "recording")) + remark,
        window());
    connect(dialog, &QDialog::accepted, this, [this, dialog] { write(m_lastRequest = dialog->request()); });
    dialog->open();
}

void SegmentsPanel::write(SegmentRequest request)
{
    const QString extension = request.format->extension;
    const QString name = request.format == segmentFormats().front() ? "segments"
                         : request.format == &correctedLabelsFormat ? "corrected_labels"
                                                                    : "segments_" + QString(request.format->name);
    request.path = extension.isEmpty() ? chooseFileToWrite(window(), tr("Name a New Folder"), name)
                                       : chooseFileToWrite(window(), tr("Export Segments"), name + '.' + extension);
    request.otherInputs = {m_context.document.path()};
    if (request.path.isEmpty())
        return;
    // From the document and not from the results, which may still be catching up with it.
    const Document& document = m_context.document;
    m_job.start(
        [request, workspace = document.workspace(), rule = document.work().segments,
         variant = Variant{document.view().set, document.view().run, document.recipe()}](const Task& task) {
            const SegmentSource source = segmentSourceOf(*workspace, variant.analyse(*workspace, task).table(), rule);
            return SegmentJob{*workspace, source, request, task}.write();
        },
        [this, request](qint64 count) {
            m_context.activity.inform(tr("Wrote %1 to %2").arg(counted(count, request.format->unit), request.path));
        });
}

} // namespace calltune

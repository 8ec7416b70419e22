#include "app/gui/segments/queue_model.h"

#include "app/gui/segments/shown_segments.h"

#include "widgets/common/controls.h"
#include "widgets/common/window_terms.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/axis_text.h"

namespace calltune {

QueueModel::QueueModel(Context& context, QObject* parent) : QAbstractTableModel(parent), m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Shown);
    context.activity.makePatient(m_job);
    connect(&context.results, &Results::settled, this, &QueueModel::follow);
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        m_job.cancel();
        m_basis.reset();
        m_isKindChosen = false;
        setItems({}, tr("Pseudo-labels need scores."));
    });
    connect(&context.document, &Document::annotationsChanged, this, [this] {
        if (!m_queue.items.empty())
            emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    });
}

void QueueModel::setKind(const QueueKind& kind)
{
    m_kind = &kind;
    m_isKindChosen = true;
    m_basis.reset();
    follow();
}

void QueueModel::setActive(bool active)
{
    m_isActive = active;
    follow();
}

void QueueModel::follow()
{
    const Document& document = m_context.document;
    const Basis basis{m_context.results.recipe(), document.work().segments, document.view().set, document.view().run};
    if (!m_isActive || !m_context.results.isCurrent() || m_basis == basis)
        return;
    const std::optional<QueueSource> source = viewedQueueSource(m_context);
    if (!source)
        return;
    m_basis = basis;
    const auto allowed =
        std::ranges::find_if(queueKinds(), [&](const QueueKind& k) { return k.problem(*source).isEmpty(); });
    if (!m_isKindChosen && allowed != queueKinds().end())
        m_kind = &*allowed;
    if (const QString problem = m_kind->problem(*source); !problem.isEmpty()) {
        m_job.cancel();
        setItems({}, inWindowTerms(problem));
        return;
    }
    m_job.start([source, kind = m_kind](const Task& task) { return queueOf(*kind, *source, task); },
                [this](Queue queue) { setItems(std::move(queue), tr("Nothing is left in this queue.")); });
}

void QueueModel::setItems(Queue queue, const QString& problem)
{
    beginResetModel();
    m_queue = std::move(queue);
    m_problem = problem;
    endResetModel();
}

QString QueueModel::markOf(int row) const
{
    const std::optional<Presence> said = lastSaidOf(item(row), m_context.document.annotations());
    return !said ? "" : said == Presence::Present ? "✓" : said == Presence::Absent ? "✗" : "?";
}

QVariant QueueModel::data(const QModelIndex& index, int role) const
{
    const QueueItem& queued = m_queue.items[index.row()];
    if (role == Qt::ForegroundRole && (index.column() >= Time || isDone(index.row())))
        return Theme::current().faintText;
    if (role == Qt::ToolTipRole)
        return plainToolTip(m_context.document.displayName(queued.className) + '\n' + queued.recording);
    if (role != Qt::DisplayRole)
        return {};
    switch (index.column()) {
    case Done:
        return markOf(index.row());
    case Species:
        return m_context.document.displayName(queued.className);
    case Score:
        return QString::number(queued.score, 'f', 2);
    case Time:
        return timeText(queued.span.start, 1);
    default:
        return queued.recording;
    }
}

} // namespace calltune

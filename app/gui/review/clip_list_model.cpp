#include "app/gui/review/clip_list_model.h"

#include "widgets/common/controls.h"
#include "widgets/review/clip_grid.h"
#include "widgets/review/verdict_look.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/axis_text.h"

namespace calltune {

ClipListModel::ClipListModel(const Document& document, const ReviewSession& session, const ClipStore& store)
    : m_document(document), m_session(session), m_store(store)
{
    const auto showAll = [this] {
        if (rowCount() > 0)
            emit dataChanged(index(0), index(rowCount() - 1));
    };
    connect(&session, &ReviewSession::clipsAboutToChange, this, &ClipListModel::beginResetModel);
    connect(&session, &ReviewSession::clipsChanged, this, &ClipListModel::endResetModel);
    connect(&session, &ReviewSession::verdictsChanged, this, showAll);
    connect(&store, &ClipStore::thumbnailLoaded, this, showAll);
}

ClipPlace ClipListModel::placeAt(int position) const
{
    const ReviewClip& clip = m_session.clips()[position];
    return {m_document.workspace()->files.value(clip.recording).audio, clip.extent()};
}

QString ClipListModel::whereaboutsAt(int position) const
{
    const ReviewClip& clip = m_session.clips()[position];
    if (clip.span == wholeRecording)
        return clip.recording;
    return clip.recording + " · " + timeText(clip.span.start, clip.span.start == std::floor(clip.span.start) ? 0 : 1);
}

int ClipListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_session.clips().size());
}

QVariant ClipListModel::data(const QModelIndex& index, int role) const
{
    const ReviewClip& clip = m_session.clips()[index.row()];
    const std::optional<Presence> verdict = m_session.verdictAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return clip.score < 0.01 ? QString::number(clip.score, 'g', 1) : QString::number(clip.score, 'f', 2);
    case Qt::DecorationRole:
        return m_store.thumbnail(placeAt(index.row()));
    case ClipGrid::verdictRole:
        return verdict ? QVariant(int(*verdict)) : QVariant();
    case Qt::ToolTipRole:
    case Qt::AccessibleTextRole: {
        const QString text = tr("%1 %2, %3\n%4")
                                 .arg(m_document.displayName(clip.className), shortNumber(clip.score),
                                      verdict ? verdictText(*verdict) : tr("no verdict"), whereaboutsAt(index.row()));
        return role == Qt::ToolTipRole ? plainToolTip(text) : text;
    }
    default:
        return {};
    }
}

} // namespace calltune

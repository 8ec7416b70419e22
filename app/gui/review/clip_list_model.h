#pragma once

#include "app/gui/review/clip_store.h"
#include "app/gui/review/review_session.h"

#include <QAbstractListModel>

namespace calltune {

/// The session's clips, for a ClipGrid.
class ClipListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    ClipListModel(const Document& document, const ReviewSession& session, const ClipStore& store);

    /// Its path is empty if the recording has no audio.
    ClipPlace placeAt(int position) const;
    /// The recording and the time.
    QString whereaboutsAt(int position) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    const Document& m_document;
    const ReviewSession& m_session;
    const ClipStore& m_store;
};

} // namespace calltune
